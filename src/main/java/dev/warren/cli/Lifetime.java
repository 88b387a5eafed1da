package dev.warren.cli;

import java.util.concurrent.CountDownLatch;

/**
 * Turns SIGTERM and CTRL+C into a request to stop, and holds the JVM's exit back until the command has closed this.
 * So the command's own thread stops things in its own order, however it comes to an end.
 */
final class Lifetime implements AutoCloseable {
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread hook;

    Lifetime(Runnable askToStop) {
        hook = new Thread(() -> onSignal(askToStop), "warren-signal");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    private void onSignal(Runnable askToStop) {
        askToStop.run();
        try {
            closed.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        closed.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException alreadyExiting) {
            // The hook is running, and has just been let go.
        }
    }
}
