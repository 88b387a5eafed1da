package dev.warren.embedded;

import static dev.warren.testing.BareClient.eventually;
import static dev.warren.testing.BareClient.unique;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.MessageProperties;
import dev.warren.testing.BareClient;
import dev.warren.testing.OnBothBrokers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@OnBothBrokers
class PublishingTest {

    private final BareClient client;

    PublishingTest(BareClient client) {
        this.client = client;
    }

    @Test
    void anUnroutableMandatoryPublishIsReturnedAndThenAcked() throws IOException {
        List<String> events = new CopyOnWriteArrayList<>();
        Channel channel = client.channel();
        channel.confirmSelect();
        channel.addReturnListener(returned -> events.add(returned.getReplyCode() + " " + returned.getReplyText()));
        channel.addConfirmListener((tag, multiple) -> events.add("ack"), (tag, multiple) -> events.add("nack"));

        channel.basicPublish("", unique("nowhere"), true, null, new byte[1]);

        eventually().untilAsserted(() -> assertThat(events).containsExactly("312 NO_ROUTE", "ack"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFullQueueThatRejectsNacksWhileOthersStillTakeTheMessage(boolean mandatory) throws Exception {
        String exchange = client.exchange("both", "fanout");
        String small = client.queue("small", Map.of("x-max-length", 2, "x-overflow", "reject-publish"));
        String large = client.queue("large");
        client.bind(small, exchange, "");
        client.bind(large, exchange, "");
        Channel channel = client.channel();
        channel.confirmSelect();

        for (String text : List.of("a", "b", "c")) {
            channel.basicPublish(exchange, "", mandatory, MessageProperties.PERSISTENT_BASIC, text.getBytes(UTF_8));
        }

        assertThat(channel.waitForConfirms(BareClient.PATIENCE.toMillis())).isFalse();
        assertThat(client.takeTexts(small, 2)).containsExactly("a", "b");
        assertThat(client.poll(small)).isEmpty();
        assertThat(client.takeTexts(large, 3)).containsExactly("a", "b", "c");
    }

    @Test
    void whatRabbitRefusesClosesOnlyTheChannel() {
        BasicProperties plain = new BasicProperties();
        String queue = client.queue("no-exchange");

        assertThat(Refusals.ofPublish(client, queue, plain, 1))
                .isEqualTo("404 NOT_FOUND - no exchange '" + queue + "' in vhost '/'");
        assertThat(Refusals.ofPublish(
                        client, "", plain.builder().userId("other").build(), 1))
                .startsWith("406 PRECONDITION_FAILED - user_id property set to 'other'");
        assertThat(Refusals.ofPublish(
                        client, "", plain.builder().expiration("-1").build(), 1))
                .startsWith("406 PRECONDITION_FAILED - invalid expiration '-1'");
        assertThat(Refusals.ofPublish(client, "", plain, 16 * 1024 * 1024 + 1))
                .startsWith("406 PRECONDITION_FAILED - message size 16777217 is larger than");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a/b", "/a", "amq-兔子 洞", "$x", "a%20b"})
    void theDefaultExchangeReachesAnyName(String prefix) {
        String queue = client.queue(prefix);

        client.publish(queue, "hello");

        assertThat(queue).startsWith(prefix);
        assertThat(client.takeText(queue)).isEqualTo("hello");
    }

    @Test
    void topicsMatchEmptyKeysAndEmptyWords() {
        String exchange = client.exchange("topics", "topic");
        List<String> keys = List.of("", "a", "a.", ".a", "a.b", "a..b", "a.b.a", ".");
        Map<String, List<String>> expected = Map.of(
                "#", keys,
                "", List.of(""),
                "*", List.of("a"),
                "a.", List.of("a."),
                "a.*", List.of("a.", "a.b"),
                "#.a", List.of("a", ".a", "a.b.a"),
                "a.#.b", List.of("a.b", "a..b"),
                "*.#.*.*", List.of("a..b", "a.b.a"));
        Map<String, String> queues = new HashMap<>();
        expected.keySet().forEach(pattern -> {
            queues.put(pattern, client.queue("topic", Map.of()));
            client.bind(queues.get(pattern), exchange, pattern);
        });

        keys.forEach(key -> client.publish(exchange, key, key));

        queues.forEach((pattern, queue) -> assertThat(client.takeTexts(queue, client.depth(queue)))
                .as(pattern)
                .isEqualTo(expected.get(pattern)));
    }

    @Test
    void aQueueMayHaveSeveralBindingsToAHeadersExchange() {
        String exchange = client.exchange("headers", "headers");
        String queue = client.queue("colours", Map.of());
        for (String colour : List.of("red", "blue", "green")) {
            client.call(channel -> channel.queueBind(queue, exchange, "", Map.of("colour", colour)));
        }
        client.call(channel -> channel.queueUnbind(queue, exchange, "", Map.of("colour", "green")));

        for (String colour : List.of("red", "green", "blue")) {
            BasicProperties properties = new BasicProperties.Builder()
                    .headers(Map.of("colour", colour))
                    .build();
            client.publish(exchange, "", properties, colour.getBytes(UTF_8));
        }

        assertThat(client.takeTexts(queue, 2)).containsExactly("red", "blue");
    }

    @Test
    void headersMatchNumbersOfAnyWidthAndAnEmptyTextOnlyItself() {
        String exchange = client.exchange("headers", "headers");
        Map<Map<String, Object>, List<String>> expected = Map.of(
                Map.of("n", 1), List.of("int", "long"),
                Map.of("n", ""), List.of("empty"),
                Map.of("n", "1"), List.of("text"),
                Map.of("x-match", "any"), List.of(),
                Collections.singletonMap("n", null), List.of("empty", "int", "long", "text"));
        Map<Map<String, Object>, String> queues = new HashMap<>();
        expected.keySet().forEach(arguments -> {
            queues.put(arguments, client.queue("matched", Map.of()));
            client.call(channel -> channel.queueBind(queues.get(arguments), exchange, "", arguments));
        });

        new TreeMap<>(Map.<String, Object>of("empty", "", "int", 1, "long", 1L, "text", "1"))
                .forEach((name, value) -> client.publish(
                        exchange,
                        "",
                        new BasicProperties.Builder()
                                .headers(Map.of("n", value))
                                .build(),
                        name.getBytes(UTF_8)));
        client.publish(exchange, "", "no headers");

        queues.forEach((arguments, queue) -> assertThat(client.takeTexts(queue, client.depth(queue)))
                .as("%s", arguments)
                .isEqualTo(expected.get(arguments)));
    }

    @Test
    void gzipAndLargeBodiesArriveAsSent() throws IOException {
        String queue = client.queue("bodies");
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write("hello".getBytes(UTF_8));
        }
        byte[] large = new byte[3_000_000];
        new Random(1).nextBytes(large);

        client.publish(
                "", queue, new BasicProperties.Builder().contentEncoding("gzip").build(), packed.toByteArray());
        client.publish("", queue, new BasicProperties(), large);

        assertThat(client.take(queue).getBody()).isEqualTo(packed.toByteArray());
        assertThat(client.take(queue).getBody()).isEqualTo(large);
    }

    @Test
    void higherPrioritiesComeFirst() {
        String queue = client.queue("urgent", Map.of("x-max-priority", 10));
        for (int priority : List.of(0, 9, 1, 10)) {
            client.publish(
                    "",
                    queue,
                    new BasicProperties.Builder().priority(priority).build(),
                    ("p" + priority).getBytes(UTF_8));
        }

        assertThat(client.takeTexts(queue, 4)).containsExactly("p10", "p9", "p1", "p0");
    }

    @Test
    void directReplyToReachesTheCaller() throws IOException {
        String requests = client.queue("requests");
        List<String> replies = new CopyOnWriteArrayList<>();
        Channel caller = client.channel();
        caller.basicConsume(
                "amq.rabbitmq.reply-to",
                true,
                (tag, reply) -> replies.add(new String(reply.getBody(), UTF_8)),
                tag -> {});

        caller.basicPublish(
                "",
                requests,
                new BasicProperties.Builder().replyTo("amq.rabbitmq.reply-to").build(),
                new byte[0]);
        client.publish(client.take(requests).getProps().getReplyTo(), "answer");

        eventually().untilAsserted(() -> assertThat(replies).containsExactly("answer"));
    }
}
