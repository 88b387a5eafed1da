package dev.warren.campaign;

import static dev.warren.testing.BareClient.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.testing.BareClient;
import dev.warren.testing.RabbitNode;
import dev.warren.testing.WarrenCommand;
import dev.warren.testing.WarrenProcess;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each load is larger than the heap: by its number of messages at full size, and else by their bytes. */
class SmallHeapIT {

    private static final int BYTES = Load.sized(32 * 1024, 256);

    @AutoClose
    private static RabbitNode node;

    @AutoClose
    private final BareClient client = node.client();

    @TempDir
    private Path folder;

    @BeforeAll
    static void startNode() {
        node = RabbitNode.start();
    }

    @Test
    void relaysABacklogInOrder() {
        relayInOrder(Load.sized(5000, 1_000_000), BYTES);
    }

    @Test
    void relaysAPrefetchThatIsLargerThanTheHeap() {
        relayInOrder(100, 2 << 20);
    }

    @Test
    void holdsFewLargeMessagesWhileTheirSmallOutputsAreBlocked() {
        String in = client.queue("in");
        String out = client.queue("out");
        Load.publish(client, in, 0, 100, 2 << 20);
        node.memoryAlarm(true);
        try (WarrenProcess warren = run("""
                        - from:
                            uri: spring-rabbitmq:default?queues=%s
                            steps:
                              - setBody: {constant: small}
                              - to: spring-rabbitmq:default?routingKey=%s
                        """.formatted(in, out)).start()) {
            try {
                warren.awaitErr("blocks publishing");
                eventually().during(Duration.ofSeconds(3)).until(warren::isAlive);
            } finally {
                node.memoryAlarm(false);
            }
            Load.awaitDepth(client, out, 100, warren);
        }
    }

    private void relayInOrder(int count, int bytes) {
        String in = client.queue("in");
        String out = client.queue("out");
        Load.publish(client, in, 0, count, bytes);

        try (WarrenProcess warren = run("""
                - from:
                    uri: spring-rabbitmq:default?queues=%s
                    steps:
                      - to: spring-rabbitmq:default?routingKey=%s
                """.formatted(in, out)).start()) {
            Load.awaitDepth(client, out, count, warren);
            warren.stop();
        }

        int[] numbers = Load.takeAll(client, out);
        Load.assertEachOnce(numbers, count);
        assertThat(numbers).isSorted();
    }

    @Test
    void ridesOutABlockedBrokerUnderAFastTimer() {
        String out = client.queue("out", Map.of("x-max-length", 1000));

        try (WarrenProcess warren = run("""
                - from:
                    uri: timer:fast?delay=-1
                    steps:
                      - setBody:
                          simple: "${exchangeId} %s"
                      - to: spring-rabbitmq:default?routingKey=%s
                """.formatted("x".repeat(4096), out)).start()) {
            Load.awaitDepth(client, out, 1000, warren);
            node.memoryAlarm(true);
            try {
                warren.awaitErr("blocks publishing");
                Duration blocked = Duration.ofSeconds(Load.sized(10, 120));
                eventually()
                        .atMost(blocked.plus(BareClient.PATIENCE))
                        .during(blocked)
                        .until(warren::isAlive);
                client.call(channel -> channel.queuePurge(out));
            } finally {
                node.memoryAlarm(false);
            }

            // More than the socket and the unconfirmed publishes can have held, so the timer itself goes on.
            AtomicLong since = new AtomicLong();
            eventually()
                    .atMost(Load.PATIENCE)
                    .until(() -> !warren.isAlive()
                            || since.addAndGet(client.call(channel -> channel.queuePurge(out))
                                            .getMessageCount())
                                    > 20_000);
            assertThat(warren.isAlive()).withFailMessage(warren::toString).isTrue();
            warren.stop();
        }
    }

    @Test
    void parksEveryFailingMessage() {
        int count = Load.sized(5000, 100_000);
        String in = client.queue("in");
        Load.publish(client, in, 0, count, Load.sized(BYTES, 2048));

        try (WarrenProcess warren = run("""
                - from:
                    uri: spring-rabbitmq:default?queues=%s
                    steps:
                      - throwException: { exceptionType: java.lang.IllegalStateException, message: Always }
                """.formatted(in))
                .property("warren.retry.delays", Load.sized("1s", "1s,5s,25s"))
                .start()) {
            Load.awaitDepth(client, in + ".dead", count, warren);
            warren.stop();
        }

        Load.assertEachOnce(Load.takeAll(client, in + ".dead"), count);
    }

    private WarrenCommand run(String routes) {
        return Load.run(folder, node.url(), routes).jvm("-Xmx128m", "-XX:+ExitOnOutOfMemoryError");
    }
}
