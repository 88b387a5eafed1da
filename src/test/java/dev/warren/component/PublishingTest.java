package dev.warren.component;

import static dev.warren.testing.BareClient.eventually;
import static dev.warren.testing.BareClient.header;
import static dev.warren.testing.BareClient.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.GetResponse;
import dev.warren.testing.BareClient;
import dev.warren.testing.OnBothBrokers;
import dev.warren.testing.TcpProxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;

@OnBothBrokers
class PublishingTest extends OnBroker {
    private static final String ROUTER = """
            - from:
                uri: spring-rabbitmq:default?queues={{in}}&retryDelays=none
                steps:
                  - toD: spring-rabbitmq:${header.exchange}?routingKey=${header.key}
            """;

    @Test
    void aMissingExchangeFailsThatMessageAloneAndDuplicatesNone() {
        String target = client.queue("target");
        run(ROUTER);
        for (String number : numbers(40)) {
            String to = number.endsWith("5") ? exchange : "default";
            publish(number, message().headers(Map.of("exchange", to, "key", target)));
        }

        assertThat(client.takeTexts(target, 36))
                .isEqualTo(numbers(40).stream()
                        .filter(number -> !number.endsWith("5"))
                        .toList());
        assertThat(header(client.take(dead), "warren-cause")).contains("Cannot publish", exchange);
        assertThat(client.takeTexts(dead, 3)).containsExactly("15", "25", "35");
        assertThat(client.depth(target)).isZero();
    }

    @Test
    void aMistypedQueueFailsByName() {
        ProducerTemplate template = run(SENDER).createProducerTemplate();

        assertThatCause(() -> template.sendBody("spring-rabbitmq:default?routingKey={{in}}", "x"))
                .hasMessage("Cannot publish to queue '" + in + "': it does not exist.");
    }

    @Test
    void aFullQueueFailsWithThatCause() {
        String full = client.queue("full", Map.of("x-max-length", 1, "x-overflow", "reject-publish"));
        ProducerTemplate template = run(SENDER).createProducerTemplate();
        template.sendBody("spring-rabbitmq:default?routingKey=" + full, "fits");

        assertThatCause(() -> template.sendBody("spring-rabbitmq:default?routingKey=" + full, "too many"))
                .hasMessageContainingAll("rejected", full);
    }

    @Test
    void aBroadcastOptsOutOfTheUnroutableCheckAndLeavesNoQueue() {
        ProducerTemplate template = run(SENDER).createProducerTemplate();
        String uri = "spring-rabbitmq:{{exchange}}?exchangeType=fanout&autoDeclareProducer=true";

        template.sendBody(uri + "&mandatory=false", "nobody listens");

        assertThatCause(() -> template.sendBody(uri, "x")).hasMessageContaining("no binding matches");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a&mandatory=false", "a+b%20c", "{{in}}", "${body}", "RAW(x)", "#", "你好,世界"})
    void aDynamicKeyStaysText(String key) {
        String fanout = client.exchange("fanout", "fanout");
        String target = client.queue("target");
        client.bind(target, fanout, "");
        run(ROUTER);
        publish("x", message().headers(Map.of("exchange", fanout, "key", key)));

        assertThat(client.take(target).getEnvelope().getRoutingKey()).isEqualTo(key);
    }

    @Test
    void aDynamicQueueIsDeclaredAndCannotAddOptions() {
        run(ROUTER.replace("${header.exchange}?routingKey=${header.key}", "default?queues=${body}"));
        client.publishAll(in, List.of(out + "&mandatory=false", out));

        assertThat(client.takeText(out)).isEqualTo(out);
        assertThat(header(client.take(dead), "warren-cause")).contains("cannot be part of a URI");
    }

    @ParameterizedTest
    @CsvSource({
        "CamelSpringRabbitmqExpiration, soon, expiration",
        "CamelSpringRabbitmqPriority, 300, priority",
        "CamelSpringRabbitmqPriority, high, no Integer",
        "CamelSpringRabbitmqReplyTo, amq.rabbitmq.reply-to, direct reply-to",
        "CamelSpringRabbitmqRoutingOverrideKey, 300 bytes, routing key",
        "CamelSpringRabbitmqCorrelationId, 300 bytes, correlation id",
        "CC, one key, list",
        "big, 200000 bytes, headers and properties"
    })
    void whatTheBrokerWouldCloseAChannelForIsRefusedBefore(String name, String value, String cause) {
        ProducerTemplate template = run(SENDER).createProducerTemplate();
        String text = value.endsWith(" bytes") ? "x".repeat(Integer.parseInt(value.split(" ")[0])) : value;

        assertThatCause(() -> template.sendBodyAndHeader("direct:send", "bad", name, text))
                .hasMessageContaining(cause);
        template.sendBody("direct:send", "good");
        assertThat(client.takeText(out)).isEqualTo("good");
    }

    @Test
    void aTimerPublishesInOrderWithDistinctIds() {
        run("""
                - from:
                    uri: timer:fast?delay=-1&repeatCount=300&includeMetadata=true
                    steps:
                      - setBody: {simple: "${exchangeProperty.CamelTimerCounter}"}
                      - to: spring-rabbitmq:default?queues={{out}}
                      - process: {ref: see}
                """);
        List<String> expected = numbers(301).subList(1, 301);
        List<GetResponse> messages =
                expected.stream().map(number -> client.take(out)).toList();

        assertThat(messages).map(BareClient::text).isEqualTo(expected);
        assertThat(messages)
                .map(message -> message.getProps().getMessageId())
                .doesNotContainNull()
                .doesNotHaveDuplicates();
        awaitSeen(300);
        assertThat(seen).isEqualTo(expected);
    }

    @Test
    void anAckWaitsForTheConfirmWhileTheNextMessagesStart() {
        client.publishAll(
                client.call(channel ->
                        channel.queueDeclare(in, true, false, false, null).getQueue()),
                numbers(50));
        try (TcpProxy proxy = TcpProxy.to(broker)) {
            CachingConnectionFactory slow = new CachingConnectionFactory();
            slow.setUri(proxy.url());
            bean("slow", slow);
            bean("second", new CachingConnectionFactory());
            CamelContext camel = run(RELAY.replace("{{in}}", "{{in}}&prefetchCount=20&autoStartup=false")
                    .replace("{{out}}", "{{out}}&connectionFactory=#slow"));
            camel.createProducerTemplate()
                    .sendBody("spring-rabbitmq:default?queues={{out}}&connectionFactory=#slow", "warm");
            proxy.stallReplies();
            ((WarrenConsumer) camel.getRoute("relay").getConsumer()).startListenerContainer();

            awaitSeen(20);
            eventually().during(Duration.ofMillis(500)).until(() -> seen.size() == 20);
            proxy.resume();

            assertThat(client.takeTexts(out, 51).subList(1, 51)).isEqualTo(numbers(50));
            camel.stop();
            assertThat(client.depth(in)).isZero();
        }
    }
}
