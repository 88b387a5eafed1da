package dev.warren.cli;

import dev.warren.amqp.Broker;
import dev.warren.amqp.BrokerException;
import dev.warren.amqp.operate.Draft;
import dev.warren.amqp.operate.Shipment;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "publish", description = "Publish the arguments, a file, or a message for each line of standard input.")
final class PublishCommand extends Operation {
    /** The most that RabbitMQ's Java client, and so a route, will receive. */
    private static final int LARGEST_FILE = 64 << 20;

    @Option(names = "--queue", paramLabel = "QUEUE", description = "Straight to this queue, which must exist.")
    private @Nullable String queue;

    @Option(names = "--exchange", paramLabel = "EXCHANGE", description = "Through this exchange.")
    private @Nullable String exchange;

    @Option(names = "--key", paramLabel = "KEY", description = "The routing key for --exchange.")
    private @Nullable String key;

    @Option(
            names = {"-H", "--header"},
            paramLabel = "NAME=VALUE",
            description = "A header, as text.")
    private Map<String, String> headers = new LinkedHashMap<>();

    @Option(
            names = "--content-type",
            paramLabel = "TYPE",
            description = "By default text/plain, and for a file application/octet-stream.")
    private @Nullable String contentType;

    @Option(names = "--file", paramLabel = "FILE", description = "This file's bytes, as one message.")
    private @Nullable Path file;

    @Option(names = "--allow-unroutable", description = "Let the broker drop a message that no binding matches.")
    private boolean mayDrop;

    @Parameters(paramLabel = "TEXT", description = "The words of one message.")
    private List<String> words = new ArrayList<>();

    @Override
    void checkUsage() {
        if ((queue == null) == (exchange == null) || (queue != null && (key != null || mayDrop || queue.isEmpty()))) {
            throw options.wrongUsage("Give either --queue QUEUE, or --exchange EXCHANGE with --key KEY.");
        }
        if (file != null && !words.isEmpty()) {
            throw options.wrongUsage("Give either TEXT or --file.");
        }
    }

    @Override
    int run(Application application, Broker broker) throws Exception {
        Draft draft = new Draft(
                Objects.requireNonNullElse(exchange, ""),
                Objects.requireNonNullElse(queue, Objects.requireNonNullElse(key, "")),
                Objects.requireNonNullElse(contentType, file == null ? "text/plain" : "application/octet-stream"),
                Map.copyOf(headers));
        Shipment shipment = new Shipment(broker, !mayDrop);
        boolean lines = file == null && words.isEmpty();
        Optional<String> interruption = Optional.empty();
        if (lines) {
            interruption = sendLines(application, draft, shipment);
        } else {
            shipment.send(
                    1,
                    draft.with(file == null ? String.join(" ", words).getBytes(StandardCharsets.UTF_8) : read(file)));
        }
        shipment.finish();
        String stored = (mayDrop ? "The broker confirmed " : "Stored ") + count(shipment.stored(), "message");
        Optional<Shipment.Refusal> refusal = shipment.refusal();
        if (refusal.isPresent()) {
            long line = refusal.get().number();
            BrokerException cause = refusal.get().cause();
            throw new Failure((lines ? "Line " + line + ": " : "") + cause.getMessage() + "\n" + stored
                    + (line > 1 && shipment.stored() > 0 ? ", among them every line before that one." : ".")
                    + (cause.kind() == BrokerException.Kind.TIMEOUT
                            ? " What was not confirmed may be there too."
                            : ""));
        }
        if (interruption.isPresent()) {
            throw new Failure(interruption.get() + "\n" + stored + ".");
        }
        print(stored + ".");
        return ExitCode.OK;
    }

    /** Gives the reason if the input was not read to its end. */
    private Optional<String> sendLines(Application application, Draft draft, Shipment shipment)
            throws InterruptedException {
        Callable<Boolean> sending = () -> {
            Lines lines = new Lines(System.in);
            byte[] line = lines.next();
            while (line != null && shipment.send(lines.number(), draft.with(line))) {
                line = lines.next();
            }
            return true;
        };
        try (Progress progress = new Progress(options.commandLine().getErr())) {
            boolean ended = streaming(sending, () -> {
                        progress.show(shipment.stored());
                        return application.isStopping() || shipment.refusal().isPresent();
                    })
                    .isPresent();
            return ended ? Optional.empty() : Optional.of("Stopped before the end of the input.");
        } catch (ExecutionException e) {
            return Optional.of(CauseChain.explain(e));
        }
    }

    private static byte[] read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            // A pipe has no size, and is found out by reading.
            byte[] body = Files.size(file) > LARGEST_FILE ? null : in.readNBytes(LARGEST_FILE + 1);
            if (body == null || body.length > LARGEST_FILE) {
                throw new Failure(
                        file + " is larger than " + (LARGEST_FILE >> 20) + " MiB, the limit for one message.");
            }
            return body;
        } catch (NoSuchFileException e) {
            throw new Failure("There is no file " + file + ".", e);
        } catch (AccessDeniedException e) {
            throw new Failure("There is no permission to read " + file + ".", e);
        } catch (IOException e) {
            throw new Failure("Cannot read " + file + ": " + e.getMessage(), e);
        }
    }
}
