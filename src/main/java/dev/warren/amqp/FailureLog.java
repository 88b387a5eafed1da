package dev.warren.amqp;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One line for each failed attempt of a route, up to a rate past which they are only counted. Thread-safe. */
final class FailureLog {
    private static final Logger LOG = LoggerFactory.getLogger(FailureLog.class);
    private static final int LINES = 20;
    private static final long PERIOD_SECONDS = 10;

    private final Threads threads;
    private int count;

    FailureLog(Threads threads) {
        this.threads = threads;
    }

    void failed(Delivery delivery, Failure failure, String fate) {
        if (admit(failure.route())) {
            LOG.warn(
                    "Route {}: message {} failed attempt {} and {}. {}",
                    failure.route(),
                    Causes.oneLine(delivery.id()),
                    failure.attempts(),
                    fate,
                    failure.cause());
        }
    }

    /** The stack trace, for those who ask for it. */
    static void trace(@Nullable Throwable failure) {
        if (failure != null) {
            LOG.debug("The failure in full", failure);
        }
    }

    private synchronized boolean admit(String route) {
        if (count++ == 0) {
            threads.later(TimeUnit.SECONDS.toMillis(PERIOD_SECONDS), () -> sumUp(route));
        }
        return count <= LINES;
    }

    private synchronized void sumUp(String route) {
        if (count > LINES) {
            LOG.warn("Route {}: {} more attempts failed in {} s, and were kept.", route, count - LINES, PERIOD_SECONDS);
        }
        count = 0;
    }
}
