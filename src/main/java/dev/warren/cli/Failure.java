package dev.warren.cli;

/** An expected failure of a command. Its message, a line or two, names the cause and the remedy. */
final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Failure(String message) {
        super(message);
    }

    Failure(String message, Throwable cause) {
        super(message, cause);
    }
}
