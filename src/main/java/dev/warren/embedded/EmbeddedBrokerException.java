package dev.warren.embedded;

import org.jspecify.annotations.Nullable;

/** The embedded broker could not start. The message names the cause and the remedy, and is fit to show to a user. */
public final class EmbeddedBrokerException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    /** What stood in the way. */
    public enum Kind {
        /** Something else listens on the port. */
        PORT_BUSY,
        /** Another broker runs on the data folder. */
        FOLDER_LOCKED,
        /** The data folder cannot be written, or holds what this version cannot read. */
        FOLDER_UNUSABLE
    }

    private final Kind kind;

    EmbeddedBrokerException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}
