package dev.warren.component;

import static dev.warren.testing.BareClient.header;
import static dev.warren.testing.BareClient.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.GetResponse;
import dev.warren.testing.OnBothBrokers;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.component.springrabbit.SpringRabbitMQConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@OnBothBrokers
class FailuresTest extends OnBroker {
    private static final String MANUAL = """
            - from:
                uri: spring-rabbitmq:default?queues={{in}}&acknowledgeMode=MANUAL&prefetchCount=1
                steps:
                  - process: {ref: failBad}
                  - %s
            """;

    @Test
    void aFailureGetsExactlyItsAttemptsAndIsParkedWhole() {
        CamelContext camel = run(RELAY);
        Instant before = Instant.now();
        publish(
                "bad",
                message()
                        .messageId("m1")
                        .contentType("x/y")
                        .expiration("600000")
                        .headers(Map.of("colour", "red")));

        GetResponse parked = client.take(dead);
        camel.stop();

        assertThat(seen).containsExactly("bad", "bad", "bad");
        assertThat(text(parked)).isEqualTo("bad");
        assertThat(parked.getProps().getMessageId()).isEqualTo("m1");
        assertThat(parked.getProps().getContentType()).isEqualTo("x/y");
        assertThat(parked.getProps().getExpiration()).isNull();
        assertThat(header(parked, "colour")).isEqualTo("red");
        assertThat(header(parked, "warren-expiration")).isEqualTo("600000");
        assertThat(header(parked, "warren-cause")).isEqualTo("IllegalStateException: no good");
        assertThat(header(parked, "warren-route")).isEqualTo("relay");
        assertThat(header(parked, "warren-attempts")).isEqualTo("3");
        assertThat(Instant.parse(header(parked, "warren-failed-at"))).isAfter(before.plusMillis(149));
        assertThat(Stream.of(in, in + ".retry.1", in + ".retry.2", dead).map(client::depth))
                .containsOnly(0);
    }

    @Test
    void aWaitingRetryHoldsUpNoOtherMessageAndSurvivesNewDelays() {
        properties.setProperty("warren.retry.delays", "10ms,3s");
        CamelContext first = run(MANUAL.formatted("to: warren:ack"));
        client.publish(in, "bad");
        awaitSeen(2);
        client.publishAll(in, numbers(5));
        awaitSeen(7);
        first.stop();
        assertThat(seen).containsSubsequence("bad", "bad", "0", "1", "2", "3", "4");

        properties.setProperty("warren.retry.delays", "none");
        run(RELAY);

        assertThat(header(client.take(dead), "warren-attempts")).isEqualTo("3");
    }

    @Test
    void aRetrySeesTheMessageAsItFirstCame() {
        step("note", message -> {
            seen.add(message.getIn().getHeader(SpringRabbitMQConstants.EXCHANGE_NAME) + " "
                    + message.getIn().getHeader(SpringRabbitMQConstants.ROUTING_KEY) + " "
                    + message.getIn().getBody(String.class) + " "
                    + message.getIn().getHeader("warren-cause"));
            message.getIn().getBody(byte[].class)[0] = 'X';
            throw new StackOverflowError();
        });
        run("""
                - from:
                    uri: spring-rabbitmq:{{exchange}}?queues={{in}}&routingKey=key
                    steps:
                      - process: {ref: note}
                """);
        client.publish(exchange, "key", message().build(), "body".getBytes(UTF_8));

        assertThat(text(client.take(dead))).isEqualTo("body");
        assertThat(seen).hasSize(3).containsOnly(exchange + " key body null");
    }

    @Test
    void aManualRouteThatNeverSettlesHasFailed() {
        run(MANUAL.formatted("log: forgot"));
        client.publish(in, "good");

        assertThat(header(client.take(dead), "warren-cause")).contains("without settling", "warren:ack");
    }

    @ParameterizedTest
    @CsvSource({"ack, 1, 0", "requeue, 3, 1", "reject, 1, 1"})
    void theStockChannelPropertySettles(String action, int attempts, int parked) {
        step("settle", message -> {
            Channel channel = message.getProperty(SpringRabbitMQConstants.CHANNEL, Channel.class);
            long tag = message.getIn().getHeader(SpringRabbitMQConstants.DELIVERY_TAG, Long.class);
            switch (action) {
                case "ack" -> channel.basicAck(tag, false);
                case "requeue" -> channel.basicNack(tag, false, true);
                default -> channel.basicReject(tag, false);
            }
        });
        CamelContext camel = run(MANUAL.formatted("process: {ref: settle}"));
        client.publish(in, "good");
        awaitSeen(attempts);
        camel.stop();

        assertThat(seen).hasSize(attempts);
        assertThat(client.depth(dead)).isEqualTo(parked);
        assertThat(client.depth(in)).isZero();
    }

    @Test
    void aRouteCanParkAtOnce() {
        run("""
                - onException:
                    exception: [java.lang.IllegalStateException]
                    handled: {constant: "true"}
                    steps:
                      - to: warren:park
                """ + RELAY);
        client.publish(in, "bad");

        GetResponse parked = client.take(dead);

        assertThat(header(parked, "warren-attempts")).isEqualTo("1");
        assertThat(header(parked, "warren-cause")).contains("no good");
    }

    @Test
    void aRoutesOwnHandlerComesFirst() {
        CamelContext camel = run("""
                - errorHandler:
                    deadLetterChannel: {deadLetterUri: "spring-rabbitmq:default?queues={{out}}"}
                """ + MANUAL.formatted("to: warren:ack"));
        client.publish(in, "bad");

        assertThat(client.takeText(out)).isEqualTo("bad");
        camel.stop();
        assertThat(client.depth(in)).isZero();
        assertThat(client.exists(in + ".retry.1")).isFalse();
    }

    @Test
    void aDeadLetterChannelThatFailsLosesNothing() {
        run("""
                - errorHandler:
                    deadLetterChannel: {deadLetterUri: "spring-rabbitmq:default?routingKey={{exchange}}"}
                """ + RELAY);
        client.publish(in, "bad");

        assertThat(text(client.take(dead))).isEqualTo("bad");
    }

    @Test
    void theRoutesOwnDeadLetterQueueComesFirst() {
        run(RELAY.replace("{{in}}", "{{in}}&deadLetterExchange={{exchange}}&deadLetterQueue={{in}}-own"));
        client.publish(in, "bad");

        assertThat(client.takeText(in + "-own")).isEqualTo("bad");
        assertThat(seen).hasSize(1);
        assertThat(client.exists(dead)).isFalse();
    }

    @Test
    void aDeadLetterExchangeThatRoutesNowhereLosesNothing() {
        run(RELAY.replace("{{in}}", "{{in}}&deadLetterExchange={{exchange}}"));
        client.publish(in, "bad");

        assertThat(client.takeText(dead)).isEqualTo("bad");
    }

    @Test
    void aDeletedDeadQueueIsDeclaredAgain() {
        run(RELAY);
        client.publish(in, "bad 1");
        client.take(dead);
        client.deleteQueue(dead);
        client.publish(in, "bad 2");

        assertThat(client.takeText(dead)).isEqualTo("bad 2");
    }

    @Test
    void aSubscriberRetriesAloneAndParksWhatWaitsAtAStop() {
        properties.setProperty("warren.retry.delays", "10ms,1h");
        CamelContext camel = run("""
                - route:
                    id: %s
                    from:
                      uri: spring-rabbitmq:{{exchange}}?exchangeType=fanout&prefetchCount=1
                      steps:
                        - process: {ref: failBad}
                """.formatted(in));
        String neighbour = client.queue("neighbour");
        client.bind(neighbour, exchange, "");
        client.publish(exchange, "", "bad");
        awaitSeen(2);
        client.publish(exchange, "", "good");
        awaitSeen(3);
        camel.stop();

        assertThat(header(client.take(dead), "warren-attempts")).isEqualTo("2");
        assertThat(seen).containsExactly("bad", "bad", "good");
        assertThat(client.depth(neighbour)).isEqualTo(2);
    }

    @Test
    void headersThatFillAFrameAreParked() {
        run(RELAY);
        publish("bad", message().headers(Map.of("big", "x".repeat(130_900))));
        client.publish(in, "good");

        assertThat(header(client.take(dead), "warren-attempts")).isEqualTo("3");
        assertThat(client.takeText(out)).isEqualTo("good");
    }
}
