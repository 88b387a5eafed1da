package dev.warren.authoring.source;

import dev.warren.amqp.Secrets;
import java.util.Comparator;
import java.util.Locale;
import org.snakeyaml.engine.v2.nodes.Node;

/** Something wrong in a file. The message is one line, and holds no password. */
public record Problem(Position position, Severity severity, String message) {

    public static final Comparator<Problem> IN_FILE_ORDER = Comparator.comparing(
            Problem::position,
            Comparator.comparing(Position::file)
                    .thenComparingInt(Position::line)
                    .thenComparingInt(Position::column));

    private static final int LONGEST_MESSAGE = 600;

    /** An error keeps a file from running; with a warning it runs, but probably not as meant. */
    public enum Severity {
        ERROR,
        WARNING;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Problem {
        String hidden = Secrets.hide(message);
        String shown = hidden.length() > LONGEST_MESSAGE ? hidden.substring(0, LONGEST_MESSAGE) + "..." : hidden;
        message = shown.strip().replaceAll("\\s*\\p{Cc}+\\s*", " ");
    }

    public static Problem error(Position position, String message) {
        return new Problem(position, Severity.ERROR, message);
    }

    public static Problem error(Node node, String message) {
        return error(Position.of(node), message);
    }

    public static Problem warning(Position position, String message) {
        return new Problem(position, Severity.WARNING, message);
    }

    public boolean isError() {
        return severity == Severity.ERROR;
    }

    @Override
    public String toString() {
        return position + ": " + severity.label() + ": " + message;
    }
}
