package dev.warren.authoring;

import static dev.warren.authoring.Workspace.route;
import static dev.warren.testing.WarrenCommand.warren;

import com.rabbitmq.client.GetResponse;
import dev.warren.testing.BareClient;
import dev.warren.testing.RabbitNode;
import dev.warren.testing.WarrenProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Times an atomic save to an idle route of {@code warren run}: from the save until a message, sent once the reload is
 * logged, has come out of the new route. Each file has one route on a quorum queue of its own. No save is left out as
 * a warm-up.
 */
public final class ReloadBenchmark {
    private static final int SAVES = 41;
    private static final Duration IDLE = Duration.ofMillis(300);

    private ReloadBenchmark() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        try (RabbitNode node = RabbitNode.start();
                BareClient client = node.client()) {
            for (int files : new int[] {1, 200}) {
                long[] millis = measure(node, client, files);
                long first = millis[0];
                Arrays.sort(millis);
                System.out.printf(
                        "%3d route files: median %d ms, p90 %d ms, worst %d ms, first %d ms (%d saves)%n",
                        files, millis[SAVES / 2], millis[SAVES * 9 / 10], millis[SAVES - 1], first, SAVES);
            }
        }
    }

    private static long[] measure(RabbitNode node, BareClient client, int files)
            throws IOException, InterruptedException {
        Workspace workspace = new Workspace(
                Files.createTempDirectory(Path.of("target"), "reload").toAbsolutePath());
        String out = client.queue("out");
        for (int file = 0; file < files; file++) {
            workspace.save("r" + file + ".yaml", relay(file, out, "start"));
        }
        long[] millis = new long[SAVES];
        try (WarrenProcess run = warren("run", "--routes", workspace.root().toString(), "--http", "0")
                .broker(node.url())
                .fullSpeed()
                .start()) {
            run.awaitErr("The console is at");
            for (int save = 0; save < SAVES; save++) {
                Thread.sleep(IDLE.toMillis());
                int file = save * 7 % files;
                int told = run.err().length();
                String version = "v" + save;
                long start = System.nanoTime();
                workspace.save("r" + file + ".yaml", relay(file, out, version));
                spinUntil(() -> run.err().indexOf("Reloaded", told) >= 0);
                client.publish("in" + file, "probe");
                spinUntil(() -> arrived(client.poll(out), version));
                millis[save] = Duration.ofNanos(System.nanoTime() - start).toMillis();
            }
        }
        return millis;
    }

    private static String relay(int file, String out, String version) {
        return route(
                "r" + file,
                "spring-rabbitmq:default?queues=in" + file,
                "{setBody: {constant: %s}}, {to: 'spring-rabbitmq:default?queues=%s'}".formatted(version, out));
    }

    private static boolean arrived(Optional<GetResponse> message, String version) {
        if (message.isPresent() && !BareClient.text(message.get()).equals(version)) {
            throw new IllegalStateException("The old route took a message after the reload to " + version);
        }
        return message.isPresent();
    }

    private static void spinUntil(BooleanSupplier done) {
        long deadline = System.nanoTime() + BareClient.PATIENCE.toNanos();
        while (!done.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                throw new IllegalStateException("A save did not take effect");
            }
            LockSupport.parkNanos(1_000_000);
        }
    }
}
