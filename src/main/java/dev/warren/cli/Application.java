package dev.warren.cli;

import dev.warren.amqp.BrokerException;
import dev.warren.amqp.BrokerUrl;
import dev.warren.authoring.reload.LiveRoutes;
import dev.warren.component.WarrenComponent;
import dev.warren.embedded.EmbeddedBroker;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.apache.camel.util.function.ThrowingRunnable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;

/**
 * The start-up and stop that every command shares: settings, Camel Main and the broker. A command adds routes to
 * {@link #context()}, picks its broker, calls {@link #start()}, and closes this on the same thread.
 */
final class Application implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Application.class);
    private static final long RETRY_MILLIS = 200;

    private final CamelMain main;
    private final CommandSettings settings;
    private final Lifetime lifetime;
    private @Nullable EmbeddedBroker embedded;

    /** Configures Camel from the settings. Nothing is connected or started yet. */
    Application(CommandSettings settings) {
        this.settings = settings;
        main = configured(settings);
        lifetime = new Lifetime(this::onSignal);
    }

    private void onSignal() {
        // A sender's own thread may be waiting for a broker that is away or blocked, and so could not stop.
        if (context().isStarted()) {
            WarrenComponent.of(context()).broker().stopping();
        }
        main.completed();
    }

    /** A context as {@code run} would have it before its routes, for the commands that need no broker. */
    static CamelContext configuredContext(CommandSettings settings) {
        return configured(settings).getCamelContext();
    }

    private static CamelMain configured(CommandSettings settings) {
        SettingNames.check(settings);
        SettingType.check(settings);
        CamelMain main = new CamelMain(settings);
        try {
            settings.configure(main::init);
        } catch (RuntimeException e) {
            throw StartFailures.explain(e, settings);
        }
        return main;
    }

    CamelContext context() {
        return main.getCamelContext();
    }

    /** Connects to the configured broker, or to the tutorials' address, and fails if nothing answers. */
    void connect() {
        validate();
        tryToConnect().ifPresent(silence -> {
            throw new Failure(silence + ".\nStart one with `warren broker`, or give another with --broker URL.");
        });
    }

    /**
     * Waits for the configured broker, or with none configured starts the embedded one.
     *
     * @param limit after how long a wait fails, if ever
     * @return how long the broker was away
     */
    Duration awaitOrEmbedBroker(@Nullable Duration limit) throws InterruptedException {
        if (brokerUrl().isEmpty() && !hasOwnConnectionFactory()) {
            embedBroker(true);
            return Duration.ZERO;
        }
        validate();
        Optional<String> silence = tryToConnect();
        silence.ifPresent(why -> LOG.warn("{}. Waiting for it.", why));
        long since = System.nanoTime();
        Duration waited = Duration.ZERO;
        while (silence.isPresent() && !isStopping()) {
            if (limit != null && waited.compareTo(limit) >= 0) {
                throw new Failure(silence.get() + ". The time of --for is up, and no route has started.");
            }
            Thread.sleep(RETRY_MILLIS);
            silence = tryToConnect();
            waited = Duration.ofNanos(System.nanoTime() - since);
        }
        if (silence.isEmpty()) {
            LOG.info("Using the broker at {}", WarrenComponent.of(context()).broker());
        }
        return waited;
    }

    private Optional<String> brokerUrl() {
        return context().getPropertiesComponent().resolveProperty(CommandSettings.BROKER);
    }

    private boolean hasOwnConnectionFactory() {
        return WarrenComponent.of(context()).getConnectionFactory() != null
                || !context().getRegistry().findByType(ConnectionFactory.class).isEmpty();
    }

    /** Builds the routes without starting them, so that a mistake in one is told whether or not a broker answers. */
    private void validate() {
        // An empty URL, such as that of an unset shell variable, must not mean the default broker.
        brokerUrl().ifPresent(BrokerUrl::parse);
        explained(context()::init);
    }

    /** Gives the reason if no broker answers. A refusal is thrown, since waiting cannot help. */
    private Optional<String> tryToConnect() {
        try {
            WarrenComponent.of(context()).broker().connect();
            return Optional.empty();
        } catch (BrokerException e) {
            if (e.kind() != BrokerException.Kind.UNREACHABLE) {
                throw e;
            }
            return Optional.of(CauseChain.explain(e));
        }
    }

    /** @param mayMove whether a free port will do if the usual one is taken */
    void embedBroker(boolean mayMove) {
        embedded = new Embedding(context().getPropertiesComponent()).start(mayMove);
        settings.put(CommandSettings.BROKER, embedded.url());
    }

    /** Starts the routes. When this returns, their queues are declared, bound and being consumed. */
    void start() {
        explained(main::startRoutes);
    }

    /** Whether a signal or a time limit has asked the command to end. */
    boolean isStopping() {
        return !main.getShutdownStrategy().isRunAllowed();
    }

    /** Asks the command to end. Any thread may call this. */
    void stop() {
        main.completed();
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
            Failure explained = StartFailures.explain(e, settings);
            throw Optional.ofNullable(main.getCamelContext())
                    .flatMap(LiveRoutes::of)
                    .flatMap(routes -> routes.place(e))
                    .map(problem -> new Failure(problem.position() + ": " + explained.getMessage(), e))
                    .orElse(explained);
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
            throw new Failure("Camel did not stop cleanly: " + CauseChain.explain(e), e);
        }
    }
}
