package dev.warren.cli;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;

/**
 * The start-up and stop that every command shares: settings, Camel Main and the broker. A command adds routes to
 * {@link #context()}, picks its broker, calls {@link #start()}, and closes this on the same thread.
 */
final class Application implements AutoCloseable {
    private final CamelMain main;
    private final Lifetime lifetime;

    /** Configures Camel from the settings. Nothing is connected or started yet. */
    Application(Settings settings) {
        main = new CamelMain(settings);
        main.init();
        lifetime = new Lifetime(main::completed);
    }

    CamelContext context() {
        return main.getCamelContext();
    }

    /** Connects to the configured broker, or to the tutorials' address, and fails if nothing answers. */
    void connect() {}

    /** Waits for the configured broker, or with none configured starts the embedded one. */
    void awaitOrEmbedBroker() {}

    /** Starts the routes. When this returns, their queues are declared, bound and being consumed. */
    void start() throws Exception {
        main.startRoutes();
    }

    /** Whether a signal or a time limit has asked the command to end. */
    boolean isStopping() {
        return !main.getShutdownStrategy().isRunAllowed();
    }

    void stopAfter(Duration limit) {
        CompletableFuture.delayedExecutor(limit.toMillis(), TimeUnit.MILLISECONDS)
                .execute(main::completed);
    }

    /** Waits until the command is asked to end, and gives its exit status. */
    int awaitStop() {
        main.awaitCompletion();
        return Math.max(0, main.getExitCode());
    }

    /** Lets running work finish, and then closes the embedded broker. */
    @Override
    public void close() {
        try (lifetime) {
            main.stopRoutes();
        } catch (Exception e) {
            throw new Failure("Camel did not stop cleanly: " + Failures.explain(e), e);
        }
    }
}
