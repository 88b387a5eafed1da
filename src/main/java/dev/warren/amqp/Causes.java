package dev.warren.amqp;

import java.util.regex.Pattern;

/** Turns failures into one short line, for logs, dead letters and error replies. */
final class Causes {
    private static final int LONGEST = 1000;
    private static final int DEEPEST = 20;
    private static final Pattern CONTROLS = Pattern.compile("\\s*\\p{Cc}[\\s\\p{Cc}]*");

    private Causes() {}

    /** The root cause with its type, as an operator wants it. */
    static String describe(Throwable failure) {
        Throwable root = root(failure);
        return root instanceof BrokerException || root.getMessage() == null
                ? reason(root)
                : root.getClass().getSimpleName() + ": " + reason(root);
    }

    /** The root cause's own words, as a caller wants them. */
    static String reason(Throwable failure) {
        Throwable root = root(failure);
        String message = root.getMessage();
        return message == null ? root.getClass().getSimpleName() : oneLine(message);
    }

    /** Text that may come from a message: short, with no control characters and no password. */
    static String oneLine(String text) {
        String hidden = Secrets.hide(text);
        String kept = hidden.length() > LONGEST ? hidden.substring(0, LONGEST) + "..." : hidden;
        return CONTROLS.matcher(kept).replaceAll(" ");
    }

    private static Throwable root(Throwable failure) {
        Throwable root = failure;
        for (int depth = 0; depth < DEEPEST; depth++) {
            Throwable cause = root.getCause();
            if (cause == null) {
                break;
            }
            root = cause;
        }
        return root;
    }
}
