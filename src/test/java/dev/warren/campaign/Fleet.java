package dev.warren.campaign;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.warren.testing.RabbitCluster;
import dev.warren.testing.Unchecked;
import dev.warren.testing.WarrenCommand;
import dev.warren.testing.WarrenProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The processes under test: one producer, and two that each run the relay, the worker, the caller and the server. */
final class Fleet implements AutoCloseable {

    static final int PRODUCER = 0;
    static final int SERVICES = 2;

    private static final Path ROUTES = Path.of("src/test/resources/campaign").toAbsolutePath();

    private final Campaign options;
    private final List<Integer> ports;
    private final Ledger ledger;
    private final Path logs;
    private final Map<Integer, WarrenProcess> running = new TreeMap<>();
    private int lives;
    private int crashes;

    Fleet(Campaign options, List<Integer> ports, Ledger ledger, Path logs) {
        this.options = options;
        this.ports = ports;
        this.ledger = ledger;
        this.logs = logs;
    }

    /** Starts a member, after {@code kill -9} if it is running. */
    void start(int member) {
        end(member, WarrenProcess::kill);
        lives++;
        Path routes = ROUTES.resolve(member == PRODUCER ? "producer" : "service");
        WarrenCommand command = options.stock ? stock(routes, member) : warren(routes, member);
        Map.of(
                        "campaign.life",
                        lives,
                        "campaign.period",
                        1000L * Ledger.BATCH / options.rate,
                        "campaign.indexes",
                        IntStream.range(0, Ledger.BATCH)
                                .mapToObj(String::valueOf)
                                .collect(Collectors.joining(",")))
                .forEach((name, value) -> command.jvm("-D" + name + "=" + value));
        running.put(
                member,
                command.jvm("-Xmx256m", "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError")
                        .start());
    }

    void stop(int member) {
        end(member, WarrenProcess::stop);
    }

    /** Passes the producer's claims to the ledger, and replaces and counts a process that ended by itself. */
    void tend() {
        for (int member : List.copyOf(running.keySet())) {
            readClaims(running.get(member));
            if (!running.get(member).isAlive()) {
                start(member);
            }
        }
    }

    int crashes() {
        return crashes;
    }

    @Override
    public void close() {
        List.copyOf(running.keySet()).forEach(member -> end(member, WarrenProcess::kill));
    }

    private void end(int member, Consumer<WarrenProcess> how) {
        WarrenProcess process = running.remove(member);
        if (process != null) {
            crashes += process.isAlive() ? 0 : 1;
            try (process) {
                how.accept(process);
            } finally {
                readClaims(process);
                String log = process.err() + "--- ended with status " + process.exitStatus() + "\n";
                Unchecked.run(() -> Files.writeString(logs.resolve("process-" + member + ".log"), log, CREATE, APPEND));
            }
        }
    }

    private void readClaims(WarrenProcess process) {
        process.takeOut().stream()
                .filter(line -> line.contains("sent "))
                .forEach(line -> ledger.confirmed(line.substring(line.lastIndexOf(' ') + 1)));
    }

    private WarrenCommand warren(Path routes, int member) {
        WarrenCommand command = WarrenCommand.warren("run", "--routes", routes.toString(), "--http", "off")
                .broker(RabbitCluster.url(ports, member));
        return options.retryDelays == null ? command : command.property("warren.retry.delays", options.retryDelays);
    }

    private WarrenCommand stock(Path routes, int member) {
        String addresses = RabbitCluster.url(ports, member).replaceFirst(".*@", "");
        return WarrenCommand.java(StockMain.class, addresses, routes.toString())
                .withoutWarren()
                .jvm("-Dlogback.configurationFile=" + ROUTES.resolve("stock-logback.xml"));
    }
}
