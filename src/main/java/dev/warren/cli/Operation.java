package dev.warren.cli;

import dev.warren.amqp.Broker;
import dev.warren.component.WarrenComponent;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import org.apache.camel.util.json.Jsoner;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

/** A command that works at the broker itself, and runs no route. */
abstract class Operation implements Callable<Integer> {
    private static final long GLANCE_MILLIS = 100;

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
            try (broker) {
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
     * Runs work that reads standard input, which nothing can interrupt, on a thread of its own.
     *
     * @param giveUp asked ten times a second
     * @return the result, or nothing if it was given up
     */
    static <T> Optional<T> reading(Callable<T> work, BooleanSupplier giveUp)
            throws InterruptedException, ExecutionException {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task, "warren-input");
        thread.setDaemon(true);
        thread.start();
        do {
            thread.join(GLANCE_MILLIS);
        } while (!task.isDone() && !giveUp.getAsBoolean());
        return task.isDone() ? Optional.of(task.get()) : Optional.empty();
    }
}
