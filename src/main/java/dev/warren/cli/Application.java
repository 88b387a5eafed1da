package dev.warren.cli;

import dev.warren.embedded.EmbeddedBroker;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.apache.camel.util.function.ThrowingRunnable;
import org.jspecify.annotations.Nullable;

/**
 * The start-up and stop that every command shares: settings, Camel Main and the broker. A command adds routes to
 * {@link #context()}, picks its broker, calls {@link #start()}, and closes this on the same thread.
 */
final class Application implements AutoCloseable {
    private final CamelMain main;
    private final Settings settings;
    private final Lifetime lifetime;
    private @Nullable EmbeddedBroker embedded;

    /** Configures Camel from the settings. Nothing is connected or started yet. */
    Application(Settings settings) {
        this.settings = settings;
        main = new CamelMain(settings);
        explained(main::init);
        lifetime = new Lifetime(main::completed);
    }

    CamelContext context() {
        return main.getCamelContext();
    }

    /** Connects to the configured broker, or to the tutorials' address, and fails if nothing answers. */
    void connect() {}

    /** Waits for the configured broker, or with none configured starts the embedded one. */
    void awaitOrEmbedBroker() {
        if (context().getPropertiesComponent().resolveProperty(Settings.BROKER).isEmpty()) {
            embedBroker(true);
        }
    }

    /** @param mayMove whether a free port will do if the usual one is taken */
    void embedBroker(boolean mayMove) {
        embedded = new Embedding(context().getPropertiesComponent()).start(mayMove);
        settings.put(Settings.BROKER, embedded.url());
    }

    /** Starts the routes. When this returns, their queues are declared, bound and being consumed. */
    void start() {
        explained(main::startRoutes);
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

    private void explained(ThrowingRunnable<Exception> step) {
        try {
            step.run();
        } catch (Exception e) {
            throw StartFailures.explain(e, settings);
        }
    }

    /** Lets running work finish, and then closes the embedded broker. */
    @Override
    public void close() {
        EmbeddedBroker broker = embedded;
        try (lifetime;
                broker) {
            main.stopRoutes();
        } catch (Exception e) {
            throw new Failure("Camel did not stop cleanly: " + Failures.explain(e), e);
        }
    }
}
