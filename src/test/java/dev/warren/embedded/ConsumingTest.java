package dev.warren.embedded;

import static dev.warren.testing.BareClient.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import dev.warren.testing.BareClient;
import dev.warren.testing.OnBothBrokers;
import dev.warren.testing.TestBroker;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@OnBothBrokers
class ConsumingTest {

    private final BareClient client;

    ConsumingTest(BareClient client) {
        this.client = client;
    }

    @Test
    void consumersWithNoPrefetchTakeTurns(TestBroker broker) throws IOException {
        String queue = client.queue("turns", Map.of());
        try (BareClient other = new BareClient(broker)) {
            List<String> first = consume(client.channel(), queue);
            List<String> second = consume(other.channel(), queue);

            client.publishAll(queue, numbers(0, 1, 200));

            eventually().until(() -> first.size() + second.size() == 200);
            assertThat(first).isEqualTo(numbers(0, 2, 200));
            assertThat(second).isEqualTo(numbers(1, 2, 200));
        }
    }

    @Test
    void prefetchCountsForEachConsumerAndDepthLeavesOutWhatTheyHold() throws IOException {
        Channel channel = client.channel();
        channel.basicQos(2);
        for (String queue : List.of(client.queue("one"), client.queue("two"))) {
            client.publishAll(queue, numbers(0, 1, 5));

            List<String> held = consume(channel, queue);

            eventually().until(() -> held.size() == 2);
            client.awaitDepth(queue, 3);
        }
    }

    @Test
    void busyConsumersThatComeAndGoMissNothing(TestBroker broker) throws Exception {
        String queue = client.queue("busy", Map.of());
        Set<String> done = ConcurrentHashMap.newKeySet();
        try (BareClient other = new BareClient(broker)) {
            for (int prefetch : List.of(1, 50)) {
                Channel channel = other.channel();
                channel.basicQos(prefetch);
                channel.basicConsume(
                        queue,
                        (tag, delivery) -> {
                            done.add(new String(delivery.getBody(), UTF_8));
                            channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false);
                        },
                        tag -> {});
            }
            for (int from = 0; from < 2000; from += 100) {
                try (Channel visitor = client.channel()) {
                    consume(visitor, queue);
                    client.publishAll(queue, numbers(from, 1, from + 100));
                }
            }

            eventually().until(done::size, size -> size == 2000);
        }
    }

    @Test
    void aConsumerIsToldWhenItsQueueIsDeleted() throws IOException {
        String queue = client.queue("doomed");
        List<String> cancelled = new CopyOnWriteArrayList<>();
        Map<String, Object> arguments = Map.of("x-consumer-timeout", 3_600_000L);
        String tag = client.channel()
                .basicConsume(queue, false, arguments, (consumer, delivery) -> {}, consumer -> cancelled.add(consumer));

        client.deleteQueue(queue);

        eventually().untilAsserted(() -> assertThat(cancelled).containsExactly(tag));
    }

    @Test
    void aNackOfSeveralRequeuesThemAllInOrder() throws IOException {
        String queue = client.queue("again", Map.of());
        client.publishAll(queue, List.of("a", "b", "c"));
        Channel channel = client.channel();
        channel.basicGet(queue, false);
        long second = channel.basicGet(queue, false).getEnvelope().getDeliveryTag();

        channel.basicNack(second, true, true);

        client.awaitDepth(queue, 3);
        assertThat(client.take(queue).getEnvelope().isRedeliver()).isTrue();
        assertThat(client.takeTexts(queue, 2)).containsExactly("b", "c");
    }

    @Test
    void aPurgeLeavesWhatAConsumerHolds() throws Exception {
        String queue = client.queue("purged", Map.of());
        client.publishAll(queue, List.of("held", "ready"));
        try (Channel channel = client.channel()) {
            channel.basicGet(queue, false);

            assertThat(channel.queuePurge(queue).getMessageCount()).isOne();
        }
        assertThat(client.takeText(queue)).isEqualTo("held");
    }

    @Test
    void anAckOfAnUnknownTagClosesTheChannel() {
        String refusal = Refusals.of(client, channel -> {
            channel.basicAck(7, false);
            return channel;
        });

        assertThat(refusal).isEqualTo("406 PRECONDITION_FAILED - unknown delivery tag 7");
    }

    private static List<String> consume(Channel channel, String queue) throws IOException {
        List<String> received = new CopyOnWriteArrayList<>();
        channel.basicConsume(queue, (tag, delivery) -> received.add(new String(delivery.getBody(), UTF_8)), tag -> {});
        return received;
    }

    private static List<String> numbers(int from, int step, int until) {
        return IntStream.iterate(from, n -> n < until, n -> n + step)
                .mapToObj(String::valueOf)
                .toList();
    }
}
