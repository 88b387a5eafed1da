package dev.warren.cli;

import dev.warren.amqp.Secrets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes text from outside fit for a terminal. */
final class Printable {
    private static final Pattern CONTROL = Pattern.compile("(?!\r\n)[\\p{Cc}&&[^\n\t]]");

    private Printable() {}

    /** The text with its control characters spelt out, but for tabs and line ends, so that none drives the terminal. */
    static String text(String text) {
        return CONTROL.matcher(text)
                .replaceAll(control -> Matcher.quoteReplacement(
                        "\\x%02x".formatted((int) control.group().charAt(0))));
    }

    /** A log or error message: as {@link #text}, and with passwords hidden. */
    static String message(String message) {
        return text(Secrets.hide(message));
    }
}
