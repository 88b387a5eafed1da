package dev.warren.amqp;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Listens to futures whose value does not matter. */
public final class Futures {
    private Futures() {}

    /** Tells the listener of the failure, or null for success, on the thread that completes the future. */
    public static void onEnd(CompletableFuture<?> future, Consumer<@Nullable Throwable> listener) {
        // Unlike whenComplete, handle does not wrap a failure in a new exception with a stack trace.
        var unused = future.handle((value, failure) -> {
            listener.accept(failure);
            return null;
        });
    }

    /** Waits until all have ended, in whatever way, or the time is up. */
    static void await(List<CompletableFuture<?>> futures, long millis) {
        CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new))
                .exceptionally(failure -> null)
                .completeOnTimeout(null, millis, TimeUnit.MILLISECONDS)
                .join();
    }

    static void onFailure(CompletableFuture<?> future, Consumer<Throwable> listener) {
        onEnd(future, failure -> {
            if (failure != null) {
                listener.accept(failure);
            }
        });
    }
}
