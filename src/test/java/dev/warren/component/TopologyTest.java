package dev.warren.component;

import static dev.warren.testing.BareClient.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.testing.OnBothBrokers;
import dev.warren.testing.TcpProxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@OnBothBrokers
class TopologyTest extends OnBroker {
    private static final String SUBSCRIBER = """
            - route:
                id: subscriber
                from:
                  uri: "spring-rabbitmq:{{exchange}}?%s"
                  steps:
                    - process: {ref: see}
            """;

    @Test
    void aNamedQueueIsDeclaredAsTheTutorialsDeclareIt() {
        run(RELAY);

        int consumers =
                client.call(channel -> channel.queueDeclare(in, true, false, false, Map.of("x-queue-type", "quorum"))
                        .getConsumerCount());

        assertThat(consumers).isOne();
    }

    @Test
    void whatExistsIsAdoptedAndSaidOnce() {
        client.call(channel -> channel.queueDeclare(in, true, false, false, null));
        run(RELAY.replace("{{in}}", "{{in}}&arg.queue.durable=false&concurrentConsumers=2"));
        client.publish(in, "x");

        assertThat(client.takeText(out)).isEqualTo("x");
        assertThat(logged("Adopting")).singleElement().asString().contains(in, "durable");
    }

    @Test
    void anExchangeOfAnotherTypeIsNamed() {
        client.call(channel -> channel.exchangeDeclare(exchange, "fanout", true));

        assertThatCause(() -> run(SUBSCRIBER.formatted("exchangeType=topic&routingKey=a.*")))
                .hasMessageContainingAll(exchange, "not of type topic", "fanout");
    }

    @ParameterizedTest
    @CsvSource({"direct, 'info,error', info error", "topic, '#.a, error', a.a error", "topic, '#', info a.a error"})
    void keysAreSeparateBindings(String type, String keys, String expected) {
        run(SUBSCRIBER.formatted("exchangeType=" + type + "&routingKey=" + keys));
        Stream.of("info", "a.a", "error").forEach(key -> client.publish(exchange, key, key));

        eventually().untilAsserted(() -> assertThat(seen).containsExactly(expected.split(" ")));
    }

    @Test
    void aSubscribersQueueGoesWithItsRoute() throws Exception {
        CamelContext camel = run(SUBSCRIBER.formatted("exchangeType=fanout"));
        camel.getRouteController().stopRoute("subscriber");

        assertThatCause(() -> camel.createProducerTemplate().sendBody("spring-rabbitmq:{{exchange}}", "x"))
                .hasMessageContaining("no binding matches");
    }

    @Test
    void aSubscriberHearsAgainAfterADroppedConnection() {
        try (TcpProxy proxy = TcpProxy.to(broker)) {
            connectTo(proxy.url());
            CamelContext camel = run(SUBSCRIBER.formatted("exchangeType=fanout"));
            proxy.refuse();
            eventually().until(() -> !isConsuming(camel, "subscriber"));
            proxy.resume();
            eventually().until(() -> isConsuming(camel, "subscriber"));
            client.publish(exchange, "", "again");

            awaitSeen(1);
            assertThat(logged("Trying again")).hasSize(1);
            camel.stop();
        }
    }

    @Test
    void aDeletedQueueIsDeclaredAgain() {
        run(RELAY);
        client.deleteQueue(in);
        client.deleteQueue(out);
        client.awaitConsumers(in, 1);
        client.publish(in, "x");

        assertThat(client.takeText(out)).isEqualTo("x");
        assertThat(seen).as("the publish is tried again within its step").hasSize(1);
    }

    @Test
    void aRouteThatMayNotDeclareIsNotReadyWhileItsQueueIsMissing() {
        CamelContext camel = run(RELAY.replace("{{in}}", "{{in}}&autoDeclare=false"));
        assertThat(isConsuming(camel, "relay")).isFalse();
        client.call(channel -> channel.queueDeclare(in, true, false, false, null));
        eventually().until(() -> isConsuming(camel, "relay"));
        client.publish(in, "bad");
        assertThat(client.takeText(dead)).isEqualTo("bad");

        client.deleteQueue(in);

        eventually().until(() -> !isConsuming(camel, "relay"));
        assertThat(logged("waits, and keeps trying")).singleElement().asString().contains(in);
    }

    @Test
    void aDeletedBindingIsMadeAgain() {
        CamelContext camel = run(SUBSCRIBER.formatted("queues={{in}}&routingKey=key"));
        client.call(channel -> channel.queueUnbind(in, exchange, "key"));

        camel.createProducerTemplate().sendBody("spring-rabbitmq:{{exchange}}?routingKey=key", "x");

        awaitSeen(1);
    }

    @Test
    void aWrongPasswordFailsAtOnceByName() {
        properties.setProperty("warren.broker.password", "not-the-secret");

        assertThatCause(() -> run(RELAY))
                .hasMessageContaining("refused user 'guest'")
                .hasMessageNotContaining("not-the-secret");
    }

    @Test
    void aPasswordCanComeFromAFile(@TempDir Path folder) throws Exception {
        connectTo(broker.url().replace(":guest@", ":wrong@"));
        properties.setProperty(
                "warren.broker.password-file",
                Files.writeString(folder.resolve("password"), "\uFEFFguest\r\n").toString());

        assertThat(isConsuming(run(RELAY), "relay")).isTrue();
    }

    @Test
    void aBrokerThatComesUpLateGetsOneConsumer() {
        try (TcpProxy proxy = TcpProxy.to(broker)) {
            proxy.refuse();
            connectTo(proxy.url());
            CamelContext camel = run(RELAY);
            assertThat(isConsuming(camel, "relay")).isFalse();
            proxy.resume();
            eventually().until(() -> isConsuming(camel, "relay"));
            client.publish(in, "x");

            assertThat(client.takeText(out)).isEqualTo("x");
            assertThat(client.consumers(in)).isOne();
            assertThat(logged("Trying again")).hasSize(1);
            camel.stop();
        }
    }

    @Test
    void theNextAddressTakesOver() {
        try (TcpProxy first = TcpProxy.to(broker);
                TcpProxy second = TcpProxy.to(broker)) {
            connectTo(first.url() + "," + second.url());
            CamelContext camel = run(RELAY);
            first.refuse();
            client.publish(in, "x");

            assertThat(client.takeText(out)).isEqualTo("x");
            assertThat(second.connections()).isPositive();
            camel.stop();
        }
    }

    @Test
    void aProducerThatStartsFirstDeclaresWhatItsConsumerDescribes() {
        run("""
                - from:
                    uri: direct:send
                    steps:
                      - to: spring-rabbitmq:{{exchange}}?queues={{in}}&routingKey=a
                - from:
                    uri: spring-rabbitmq:{{exchange}}?exchangeType=topic&queues={{in}}&arg.queue.x-max-priority=5
                    steps:
                      - process: {ref: see}
                """);

        assertThat(logged("Adopting")).isEmpty();
        Map<String, Object> arguments = Map.of("x-queue-type", "classic", "x-max-priority", 5L);
        assertThat(client.call(channel -> channel.queueDeclare(in, true, false, false, arguments))
                        .getConsumerCount())
                .isOne();
    }
}
