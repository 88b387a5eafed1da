package dev.warren.campaign;

import static dev.warren.testing.BareClient.eventually;

import dev.warren.campaign.Ledger.Totals;
import dev.warren.testing.BareClient;
import dev.warren.testing.RabbitCluster;
import dev.warren.testing.RabbitNode;
import dev.warren.testing.TcpProxy;
import dev.warren.testing.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "src/test/campaign",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        sortOptions = false,
        description = "Sends numbered messages through producer, relay, failing worker and RPC routes on three RabbitMQ"
                + " nodes while faults strike, until it has had both enough messages and enough faults. Exits with 1"
                + " if a message was lost, an output was wrong or a process ended by itself.")
public final class Campaign implements Callable<Integer> {

    /**
     * @param queued messages left in the routes' queues, which may be among the ledger's lost but are only late
     * @param crashes processes that ended without being told to
     */
    record Outcome(Totals totals, long queued, Map<Faults.Kind, Integer> faults, int crashes) {}

    /** So many faults in a row with nothing confirmed mean that the producer will not recover. */
    private static final int HOPELESS = 30;

    @Option(names = "--messages", description = "Confirmed messages, at least.")
    long messages = 1_000_000;

    @Option(names = "--faults", description = "Faults, at least.")
    int faults = 100;

    @Option(names = "--seed", description = "Fixes the order, targets and lengths of the faults.")
    long seed = 1;

    @Option(names = "--rate", description = "Messages a second that the producer offers.")
    int rate = 4000;

    @Option(names = "--stock", description = "Run the same routes on Camel's own component, without Warren.")
    boolean stock;

    @Option(names = "--retry-delays", description = "In place of Warren's default, for a short run.")
    @Nullable
    String retryDelays;

    @Option(names = "--patience", description = "Seconds with no arrival after which what is missing counts as lost.")
    int patience = 90;

    private final Ledger ledger = new Ledger();
    private final long start = System.nanoTime();

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Campaign()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        Outcome outcome = run();
        return outcome.totals().lost() + outcome.totals().wrong() + outcome.crashes() == 0 ? 0 : 1;
    }

    Outcome run() throws IOException {
        Path logs = Path.of("target", "campaign", stock ? "stock" : "warren");
        FileSystemUtils.deleteRecursively(logs);
        Files.createDirectories(logs);
        try (RabbitCluster cluster = RabbitCluster.start();
                Collector collector = new Collector(cluster, ledger)) {
            List<TcpProxy> proxies = cluster.nodes().stream()
                    .map(node -> TcpProxy.to(node.broker()))
                    .toList();
            try (Fleet fleet =
                    new Fleet(this, proxies.stream().map(TcpProxy::port).toList(), ledger, logs)) {
                Faults harm = new Faults(seed, cluster, proxies, fleet);
                begin(cluster, fleet);
                strike(harm, fleet);
                drain(fleet);
                Outcome outcome = new Outcome(ledger.totals(), queued(cluster), harm.done(), fleet.crashes());
                report(outcome, harm.count(), logs);
                return outcome;
            } finally {
                proxies.forEach(TcpProxy::close);
                for (RabbitNode node : cluster.nodes()) {
                    Files.writeString(logs.resolve(node.name() + ".log"), node.log());
                }
            }
        }
    }

    /** The routes declare their own queues, and the first message goes all the way before any fault. */
    private void begin(RabbitCluster cluster, Fleet fleet) {
        IntStream.rangeClosed(1, Fleet.SERVICES).forEach(fleet::start);
        try (BareClient client = cluster.any().client()) {
            for (String queue : List.of("orders", "tasks", "calls", "requests")) {
                eventually().alias("consumers of " + queue).until(() -> client.consumers(queue) >= Fleet.SERVICES);
            }
        }
        fleet.start(Fleet.PRODUCER);
        eventually()
                .alias("a first result")
                .pollInSameThread()
                .until(() -> tend(fleet).delivered() > 0);
    }

    private void strike(Faults harm, Fleet fleet) {
        Totals totals = tend(fleet);
        int fruitless = 0;
        while (totals.confirmed() < messages || harm.count() < faults) {
            Faults.Kind kind = harm.next();
            long before = totals.confirmed();
            totals = tend(fleet);
            progress(harm.count() + " " + kind, totals);
            fruitless = totals.confirmed() == before ? fruitless + 1 : 0;
            if (fruitless == HOPELESS) {
                throw new IllegalStateException("Nothing has been confirmed for " + HOPELESS + " faults");
            }
        }
    }

    private void drain(Fleet fleet) {
        fleet.stop(Fleet.PRODUCER);
        long missing = tend(fleet).lost();
        for (int second = 1, idle = 0; missing > 0 && idle < patience; second++) {
            Unchecked.run(() -> Thread.sleep(1000));
            Totals totals = tend(fleet);
            idle = totals.lost() == missing ? idle + 1 : 0;
            missing = totals.lost();
            if (second % 10 == 0) {
                progress("draining", totals);
            }
        }
    }

    private Totals tend(Fleet fleet) {
        fleet.tend();
        return ledger.totals();
    }

    private void progress(String what, Totals totals) {
        System.out.printf(
                Locale.ROOT,
                "%4d s  %-20s confirmed %,9d   on the way %,9d%n",
                seconds(),
                what,
                totals.confirmed(),
                totals.lost());
    }

    private void report(Outcome outcome, int faultCount, Path logs) {
        Totals totals = outcome.totals();
        System.out.printf(
                Locale.ROOT,
                """

                %s, seed %d, %d s
                faults      %,9d  %s
                confirmed   %,9d
                delivered   %,9d  with %,d answers to calls checked
                parked      %,9d  where %,d always fail
                duplicated  %,9d
                lost        %,9d  of which %,d always fail, and at most %,d are still queued
                wrong       %,9d
                crashes     %,9d
                Logs are in %s.
                """,
                stock ? "The stock component" : "Warren",
                seed,
                seconds(),
                faultCount,
                outcome.faults(),
                totals.confirmed(),
                totals.delivered(),
                totals.answers(),
                totals.parked(),
                totals.confirmed() / Ledger.BATCH,
                totals.duplicated(),
                totals.lost(),
                totals.lostPoison(),
                Math.min(outcome.queued(), totals.lost()),
                totals.wrong(),
                outcome.crashes(),
                logs);
        ledger.samples().forEach(System.out::println);
    }

    private static long queued(RabbitCluster cluster) {
        return cluster.any()
                .ctl("list_queues", "name", "messages")
                .lines()
                .filter(line -> line.matches("(orders|tasks|calls)(\\.retry\\.\\d+)?\\s+\\d+"))
                .mapToLong(line -> Long.parseLong(line.replaceFirst(".*\\s", "")))
                .sum();
    }

    private long seconds() {
        return TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
    }
}
