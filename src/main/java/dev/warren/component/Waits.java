package dev.warren.component;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.camel.AsyncCallback;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * How a step waits for the broker. It blocks its thread, which is always safe, unless its {@link Site} allows the
 * next message to start meanwhile.
 */
final class Waits {
    private Waits() {}

    /** Ends a step at its confirm, and returns whether that has happened on this thread. */
    static boolean forConfirm(
            Exchange exchange,
            CompletableFuture<?> confirm,
            int bytes,
            @Nullable Site site,
            Resumers resumers,
            AsyncCallback callback) {
        if (site != null && site != Site.PART) {
            Runnable rest = () -> {
                result(confirm, exchange);
                callback.done(false);
            };
            Run run = Origin.of(exchange).runOf(exchange);
            if (run == null) {
                if (resumers.resumeAfter(exchange, confirm, bytes, rest)) {
                    return false;
                }
            } else if (!run.isSynchronous()) {
                run.resumeAfter(confirm, rest);
                return false;
            }
        }
        result(confirm, exchange);
        callback.done(true);
        return true;
    }

    /** Whether a call may free its thread. A consumer that works on one message at a time would gain nothing. */
    static boolean mayLeaveForReply(Exchange exchange, @Nullable Site site) {
        Run run = Origin.of(exchange).runOf(exchange);
        return site != null && site != Site.PART && (run == null || run.isAsynchronous());
    }

    /** Waits for a future. Its failure becomes the exchange's, unless that has one already. */
    static <T extends @Nullable Object> @Nullable T result(CompletableFuture<T> future, Exchange exchange) {
        Throwable failure;
        try {
            return future.get();
        } catch (ExecutionException e) {
            failure = e.getCause();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            failure = e;
        }
        if (exchange.getException() == null) {
            exchange.setException(failure);
        }
        return null;
    }
}
