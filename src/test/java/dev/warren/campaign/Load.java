package dev.warren.campaign;

import static dev.warren.testing.BareClient.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.MessageProperties;
import dev.warren.testing.BareClient;
import dev.warren.testing.Unchecked;
import dev.warren.testing.WarrenCommand;
import dev.warren.testing.WarrenProcess;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/** Numbered messages in bulk, for the tests under load. They are small unless {@code -Dwarren.load=full}. */
final class Load {

    private static final boolean FULL = "full".equals(System.getProperty("warren.load"));
    private static final int WINDOW = 2000;

    /** How long a whole load may take. */
    static final Duration PATIENCE = Duration.ofMinutes(sized(5, 30));

    private Load() {}

    static <T> T sized(T small, T full) {
        return FULL ? full : small;
    }

    /** {@code warren run} on this YAML alone. */
    static WarrenCommand run(Path folder, String url, String routes) {
        Unchecked.run(() -> Files.writeString(folder.resolve("routes.camel.yaml"), routes));
        return WarrenCommand.warren("run", "--routes", folder.toString(), "--http", "off")
                .broker(url);
    }

    /** Stores the numbers {@code from} up to {@code until}, each at the start of a body of so many bytes. */
    static void publish(BareClient client, String queue, int from, int until, int bytes) {
        client.call(channel -> {
            for (int number = from; number < until; number++) {
                channel.basicPublish(
                        "",
                        queue,
                        MessageProperties.PERSISTENT_BASIC,
                        ByteBuffer.allocate(bytes).putInt(number).array());
                if (number % WINDOW == 0 || number == until - 1) {
                    channel.waitForConfirmsOrDie(BareClient.PATIENCE.toMillis());
                }
            }
            return channel;
        });
    }

    /** Takes all that the queue holds, and returns the numbers in their order. Nothing else may be using the queue. */
    static int[] takeAll(BareClient client, String queue) {
        int[] numbers = new int[client.depth(queue)];
        AtomicInteger taken = new AtomicInteger();
        Unchecked.run(() -> {
            try (Channel channel = client.channel()) {
                channel.basicQos(WINDOW);
                channel.basicConsume(
                        queue,
                        (tag, delivery) -> {
                            numbers[taken.get()] =
                                    ByteBuffer.wrap(delivery.getBody()).getInt();
                            if (taken.get() % 100 == 0 || taken.get() == numbers.length - 1) {
                                channel.basicAck(delivery.getEnvelope().getDeliveryTag(), true);
                            }
                            taken.incrementAndGet();
                        },
                        tag -> {});
                eventually().atMost(PATIENCE).until(() -> taken.get() == numbers.length);
            }
        });
        return numbers;
    }

    /** Waits for a depth of at least so many, and fails at once, with its output, if the process ends. */
    static void awaitDepth(BareClient client, String queue, int depth, WarrenProcess warren) {
        eventually()
                .atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(100))
                .alias(depth + " messages in " + queue)
                .until(() -> !warren.isAlive() || client.depth(queue) >= depth);
        assertThat(warren.isAlive()).withFailMessage(warren::toString).isTrue();
    }

    static void assertEachOnce(int[] numbers, int count) {
        long distinct = Arrays.stream(numbers)
                .filter(number -> number >= 0 && number < count)
                .distinct()
                .count();
        assertThat(count - distinct).as("lost").isZero();
        assertThat(numbers.length - distinct).as("twice").isZero();
    }
}
