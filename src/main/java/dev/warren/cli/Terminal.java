package dev.warren.cli;

import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;

/** Where lines go: what routes say to standard output, logs to standard error. Any thread may call it. */
final class Terminal {
    private final PrintWriter out;
    private final PrintWriter err;
    private boolean routeIds;
    private @Nullable String greeting;

    Terminal(PrintWriter out, PrintWriter err) {
        this.out = out;
        this.err = err;
    }

    /** Puts its route's id before each line, for when routes share the terminal. */
    synchronized void showRouteIds() {
        routeIds = true;
    }

    /** Sets a line that {@link #greet()} prints, unless a route speaks before: then it goes just ahead of that. */
    synchronized void greetWith(String line) {
        greeting = line;
    }

    synchronized void greet() {
        if (greeting != null) {
            out.println(" " + greeting);
            greeting = null;
        }
    }

    /** Prints a line from a route's {@code log} step. */
    synchronized void say(String routeId, String line) {
        greet();
        out.println(Printable.text((routeIds ? "%-20s ".formatted(routeId) : " ") + line));
    }

    /** Whether a line could not be written, as when the reader of a pipe has gone. */
    boolean isClosed() {
        return out.checkError();
    }

    /** Prints a log record that is safe as it is, where a route's line or else a log would go. */
    void record(String json, boolean ofRoute) {
        (ofRoute ? out : err).println(json);
    }

    void log(String line) {
        err.println(Printable.message(line));
    }
}
