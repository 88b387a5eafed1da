package dev.warren.cli;

import dev.warren.amqp.Broker;
import dev.warren.component.WarrenComponent;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.apache.camel.util.json.Jsoner;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

/** A command that works at the broker itself, and runs no route. */
abstract class Operation implements Callable<Integer> {
    private static final long GLANCE_MILLIS = 100;
    private static final ExecutorService STREAMS = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "warren-stream");
        thread.setDaemon(true);
        return thread;
    });

    @Mixin
    Options options = new Options();

    @Override
    public final Integer call() throws Exception {
        checkUsage();
        CommandSettings settings = options.settings();
        try (Application application = new Application(settings)) {
            prepare(application, settings);
            application.connect();
            Broker broker = WarrenComponent.of(application.context()).broker();
            // At a signal the command may be waiting for a confirm from a broker that is away or blocked.
            Lifetime lifetime = new Lifetime(broker::stopping);
            try (lifetime;
                    broker) {
                return run(application, broker);
            } catch (Failure failure) {
                // After a signal the JVM ends as soon as the application has closed.
                remark(String.valueOf(failure.getMessage()));
                return ExitCode.SOFTWARE;
            }
        }
    }

    /** Refuses arguments that make no sense together, before anything connects. */
    void checkUsage() {}

    /** Does what needs the settings and no broker. */
    void prepare(Application application, CommandSettings settings) throws Exception {}

    /** Does the command's work, and gives the exit status. */
    abstract int run(Application application, Broker broker) throws Exception;

    /** Prints a line of the result. Line ends and control characters in it are spelt out. */
    final void print(String line) {
        options.commandLine().getOut().println(oneLine(line));
    }

    final void printJson(Map<String, ?> value) {
        options.commandLine().getOut().println(Jsoner.serialize(value));
    }

    /** Prints a remark, apart from the result. */
    final void remark(String line) {
        options.terminal().log(line);
    }

    static String oneLine(String text) {
        return Printable.text(text.replace("\r", "\\r").replace("\n", "\\n"));
    }

    static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /**
     * Runs work on another thread, since nothing can interrupt it while it waits for standard input, or for the reader
     * of standard output.
     *
     * @param giveUp asked ten times a second
     * @return the result, or nothing if it was given up
     */
    static <T> Optional<T> streaming(Callable<T> work, BooleanSupplier giveUp)
            throws InterruptedException, ExecutionException {
        Future<T> result = STREAMS.submit(work);
        while (true) {
            try {
                return Optional.of(result.get(GLANCE_MILLIS, TimeUnit.MILLISECONDS));
            } catch (TimeoutException notYet) {
                if (giveUp.getAsBoolean() && !result.isDone()) {
                    return Optional.empty();
                }
            }
        }
    }
}
