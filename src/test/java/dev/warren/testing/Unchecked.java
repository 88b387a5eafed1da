package dev.warren.testing;

import java.util.concurrent.Callable;

/** Lets fixtures be called from lambdas: a checked exception becomes an IllegalStateException with that cause. */
public final class Unchecked {

    /** Code that may throw anything. */
    public interface Action {
        void run() throws Exception;
    }

    private Unchecked() {}

    public static <T> T get(Callable<T> call) {
        try {
            return call.call();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            throw new IllegalStateException(e);
        }
    }

    public static void run(Action action) {
        get(() -> {
            action.run();
            return true;
        });
    }
}
