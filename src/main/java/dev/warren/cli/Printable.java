package dev.warren.cli;

import dev.warren.amqp.Secrets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes text from outside fit for a terminal. */
final class Printable {
    /** With those that reverse the text after them, so that a line would read as another. */
    private static final Pattern CONTROL =
            Pattern.compile("(?!\r\n)[\\p{Cc}\\x{202a}-\\x{202e}\\x{2066}-\\x{2069}&&[^\n\t]]");

    private Printable() {}

    /** The text with its control characters spelt out, but for tabs and line ends, so that none drives the terminal. */
    static String text(String text) {
        return CONTROL.matcher(text).replaceAll(control -> {
            int code = control.group().charAt(0);
            return Matcher.quoteReplacement(code > 0xff ? "\\u%04x".formatted(code) : "\\x%02x".formatted(code));
        });
    }

    /** A log or error message: as {@link #text}, and with passwords hidden. */
    static String message(String message) {
        return text(Secrets.hide(message));
    }
}
