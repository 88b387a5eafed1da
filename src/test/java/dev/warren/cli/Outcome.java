package dev.warren.cli;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.util.ContextInitializer;
import ch.qos.logback.core.joran.spi.JoranException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import org.slf4j.LoggerFactory;

/** What a {@code warren} command printed, and its exit status. */
record Outcome(int status, String out, String err) {
    /** Runs a command to its end in this JVM, and then gives the tests their own logging back. */
    static Outcome of(String... args) {
        return of(new StringWriter(), args);
    }

    static Outcome of(Writer out, String... args) {
        StringWriter err = new StringWriter();
        try {
            int status = Warren.execute(new PrintWriter(out, true), new PrintWriter(err, true), args);
            return new Outcome(status, out.toString(), err.toString());
        } finally {
            restoreLogging();
        }
    }

    /** Asserts the status, and an explanation of one or two lines that has these words and nothing of Java's. */
    Outcome assertRefused(int expectedStatus, String... words) {
        assertThat(err).contains(words).doesNotContain("Exception", "\tat ");
        assertThat(err.lines()).hasSizeBetween(1, 2);
        assertThat(status).isEqualTo(expectedStatus);
        return this;
    }

    private static void restoreLogging() {
        LoggerContext logs = (LoggerContext) LoggerFactory.getILoggerFactory();
        logs.reset();
        try {
            new ContextInitializer(logs).autoConfig();
        } catch (JoranException e) {
            throw new IllegalStateException(e);
        }
    }
}
