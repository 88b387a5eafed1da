package dev.warren.embedded;

import static dev.warren.testing.BareClient.eventually;
import static dev.warren.testing.BareClient.header;
import static dev.warren.testing.BareClient.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.GetResponse;
import com.rabbitmq.client.MessageProperties;
import dev.warren.testing.BareClient;
import dev.warren.testing.OnBothBrokers;
import java.io.IOException;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;

@OnBothBrokers
class DeadLetteringTest {

    private final BareClient client;
    private final String dead;

    DeadLetteringTest(BareClient client) {
        this.client = client;
        dead = client.queue("dead");
    }

    @Test
    void expirationCountsFromThePublishAndIsDeliveredUnchanged() {
        String queue = queue(Map.of());
        client.publish("", queue, expiring("50"), "short".getBytes(UTF_8));
        client.publish("", queue, expiring("600000"), "long".getBytes(UTF_8));

        GetResponse expired = client.take(dead);

        assertThat(text(expired)).isEqualTo("short");
        assertThat(expired.getProps().getExpiration()).isNull();
        assertThat(header(expired, "x-death")).contains("reason=expired", "original-expiration=50");
        assertThat(client.take(queue).getProps().getExpiration()).isEqualTo("600000");
    }

    @Test
    void aMessageThatAConsumerHoldsExpiresOnlyIfItComesBack() throws IOException {
        String queue = queue(Map.of("x-message-ttl", 2000));
        Channel channel = client.channel();
        channel.basicQos(1);
        channel.basicConsume(queue, (tag, delivery) -> {}, tag -> {});
        client.publishAll(queue, List.of("held", "waiting"));
        assertThat(client.takeText(dead)).isEqualTo("waiting");

        channel.basicReject(1, true);

        assertThat(client.takeText(dead)).isEqualTo("held");
    }

    @Test
    void aRejectedMessageKeepsItsHeadersAndGainsItsHistory() throws IOException {
        String exchange = client.exchange("dlx", "direct");
        String queue = client.queue("work", Map.of("x-dead-letter-exchange", exchange));
        client.bind(queue, exchange, queue);
        Map<String, Object> headers =
                Map.of("when", new Date(1_700_000_000_000L), "small", (short) 7, "list", List.of(1, 2L));
        client.publish(
                "",
                queue,
                MessageProperties.TEXT_PLAIN
                        .builder()
                        .headers(headers)
                        .messageId("m")
                        .build(),
                new byte[0]);

        rejectNext(queue, false);
        rejectNext(queue, false);

        GetResponse letter = client.take(queue);
        assertThat(letter.getEnvelope().getExchange()).isEqualTo(exchange);
        assertThat(letter.getProps().getMessageId()).isEqualTo("m");
        assertThat(letter.getProps().getHeaders()).containsAllEntriesOf(headers);
        assertThat(header(letter, "x-first-death-queue")).isEqualTo(queue);
        assertThat(header(letter, "x-death")).contains("reason=rejected", "count=2");
    }

    @Test
    void aRejectedMessageIsDroppedWhereThereIsNoDeadLetterExchange() throws Exception {
        String queue = client.queue("plain", Map.of());
        client.publishAll(queue, List.of("a", "b"));

        rejectNext(queue, false).close();

        assertThat(client.takeText(queue)).isEqualTo("b");
    }

    @Test
    void aFullQueueDropsItsHead() {
        String queue = queue(Map.of("x-max-length", 2));

        client.publishAll(queue, List.of("a", "b", "c"));

        assertThat(header(client.take(dead), "x-first-death-reason")).isEqualTo("maxlen");
        assertThat(client.takeTexts(queue, 2)).containsExactly("b", "c");
    }

    @Test
    void aQueueThatOverflowsIntoItselfDropsTheMessage() {
        String queue = client.queue("circle", Map.of("x-max-length", 1, "x-dead-letter-exchange", ""));

        client.publishAll(queue, List.of("a", "b"));

        assertThat(client.takeText(queue)).isEqualTo("b");
    }

    @Test
    void aQuorumQueueCountsDeliveriesUpToItsLimit() throws IOException {
        String queue = queue(Map.of("x-queue-type", "quorum", "x-delivery-limit", 2));
        client.publish(queue, "poison");

        for (int returns = 0; returns <= 2; returns++) {
            rejectNext(queue, true);
        }

        assertThat(header(client.take(dead), "x-first-death-reason")).isEqualTo("delivery_limit");
    }

    @Test
    void aDeliveryLimitOfMinusOneIsNoLimit() throws IOException {
        String queue = queue(Map.of("x-queue-type", "quorum", "x-delivery-limit", -1));
        client.publish(queue, "patient");

        for (int returns = 0; returns < 25; returns++) {
            rejectNext(queue, true);
        }

        assertThat(header(client.take(queue), "x-delivery-count")).isEqualTo("25");
    }

    private String queue(Map<String, Object> more) {
        Map<String, Object> arguments = new HashMap<>(more);
        arguments.put("x-dead-letter-exchange", "");
        arguments.put("x-dead-letter-routing-key", dead);
        return client.queue("work", arguments);
    }

    private Channel rejectNext(String queue, boolean requeue) throws IOException {
        Channel channel = client.channel();
        GetResponse next = eventually().until(() -> channel.basicGet(queue, false), Objects::nonNull);
        channel.basicReject(next.getEnvelope().getDeliveryTag(), requeue);
        return channel;
    }

    private static BasicProperties expiring(String millis) {
        return new BasicProperties.Builder().expiration(millis).build();
    }
}
