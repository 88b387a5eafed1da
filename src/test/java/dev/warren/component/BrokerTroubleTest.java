package dev.warren.component;

import static dev.warren.testing.BareClient.eventually;
import static dev.warren.testing.BareClient.header;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import dev.warren.testing.BareClient;
import dev.warren.testing.RabbitNode;
import dev.warren.testing.TcpProxy;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What only a RabbitMQ node of the tests' own can be made to do. */
class BrokerTroubleTest extends RouteBench {
    private static final int MOST_BYTES = 25_000_000;
    private static RabbitNode node;

    private BareClient client;

    @BeforeAll
    static void startNode() {
        node = RabbitNode.start("max_message_size = " + MOST_BYTES);
    }

    @AfterAll
    static void stopNode() {
        if (node != null) {
            node.close();
        }
    }

    @BeforeEach
    void connect() {
        client = node.client();
        connectTo(node.url());
    }

    @AfterEach
    void disconnect() {
        client.close();
    }

    @Test
    void aBrokerKilledMidStreamHasAllThatWasSent() {
        CamelContext camel = run("""
                - from:
                    uri: timer:fast?period=1&includeMetadata=true&delay=0
                    steps:
                      - setBody: {simple: "${exchangeProperty.CamelTimerCounter}"}
                      - to: spring-rabbitmq:default?queues={{out}}
                      - process: {ref: see}
                """);
        awaitSeen(200);
        node.kill();
        int before = seen.size();
        node.restart();
        awaitSeen(before + 200);
        camel.stop();

        Set<String> stored = ConcurrentHashMap.newKeySet();
        client.call(channel -> channel.basicConsume(
                out, true, (tag, delivery) -> stored.add(new String(delivery.getBody(), UTF_8)), tag -> {}));
        eventually().until(() -> stored.containsAll(seen));
        assertThat(logged("Trying again")).hasSize(1);
    }

    @Test
    void underAnAlarmConsumersGoOnAndSendsFailWithTheReasonAndAStopWorks() {
        Semaphore mayWork = new Semaphore(0);
        step("wait", message -> mayWork.acquire());
        CamelContext camel = run("""
                - from:
                    uri: spring-rabbitmq:default?queues={{in}}&prefetchCount=1
                    steps: [{process: {ref: wait}}, {process: {ref: see}}]
                """ + SENDER);
        ProducerTemplate template = camel.createProducerTemplate();
        client.publishAll(in, numbers(5));
        node.memoryAlarm(true);
        try {
            assertThatCause(() -> template.sendBody(
                            "spring-rabbitmq:default?routingKey={{out}}&confirmTimeout=3s", new byte[20_000_000]))
                    .hasMessageContainingAll("not confirmed in time", "blocks publishing", "memory");
            mayWork.release(5);
            awaitSeen(5);
            Future<Object> waiting = template.asyncSendBody("direct:send", "x");
            eventually().until(() -> camel.getInflightRepository().size() == 1);

            camel.stop();

            assertThat(camel.getShutdownStrategy().isTimeoutOccurred()).isFalse();
            assertThat(waiting).failsWithin(BareClient.PATIENCE);
            assertThat(client.depth(in)).isZero();
        } finally {
            node.memoryAlarm(false);
        }
    }

    @Test
    void aBodyPastTheBrokersLimitFailsAlone() {
        step("grow", message -> {
            if ("5".equals(message.getMessage().getBody(String.class))) {
                message.getMessage().setBody(new byte[MOST_BYTES + 1]);
            }
        });
        CamelContext camel = run(RELAY.replace("failBad", "grow").replace("{{in}}", "{{in}}&retryDelays=none"));
        client.publishAll(in, numbers(10));

        assertThat(header(client.take(dead), "warren-cause")).contains("larger than", String.valueOf(MOST_BYTES));
        assertThat(client.takeTexts(out, 9)).containsExactly("0", "1", "2", "3", "4", "6", "7", "8", "9");
        camel.stop();
        assertThat(client.depth(out)).isZero();
    }

    @Test
    void aCopyHeaderMultipliesNeitherAForwardNorAFailure() {
        String copies = client.queue("copies");
        run(RELAY);
        BasicProperties copied = new BasicProperties.Builder()
                .headers(Map.of("CC", List.of(copies)))
                .build();
        Stream.of("good", "bad").forEach(body -> client.publish("", in, copied, body.getBytes(UTF_8)));

        assertThat(header(client.take(dead), "warren-cc")).contains(copies);
        assertThat(client.takeText(out)).isEqualTo("good");
        assertThat(client.depth(copies)).as("the sender's own copies").isEqualTo(2);
    }

    @Test
    void anotherUsersMessageIsForwardedAndParked() {
        connectTo(node.addUser("relay", "secret", ".*", ".*", ".*"));
        run(RELAY);
        BasicProperties guests = new BasicProperties.Builder().userId("guest").build();
        Stream.of("good", "bad").forEach(body -> client.publish("", in, guests, body.getBytes(UTF_8)));

        assertThat(client.takeText(out)).isEqualTo("good");
        assertThat(header(client.take(dead), "warren-user-id")).isEqualTo("guest");
    }

    @Test
    void aRouteThatMayNotDeclareItsRetryQueuePausesAndSaysWhy() {
        connectTo(node.addUser("narrow", "secret", "^[^.]*$", ".*", ".*"));
        CamelContext camel = run(RELAY.replace("{{in}}", "{{in}}&prefetchCount=1"));
        client.publishAll(in, List.of("bad", "good"));
        awaitLog("pauses");

        assertThat(logged("pauses")).singleElement().asString().contains(in + ".retry.1", "ACCESS_REFUSED");
        assertThat(isConsuming(camel, "relay")).isFalse();
        assertThat(seen).containsExactly("bad");
        node.ctl("set_permissions", "narrow", ".*", ".*", ".*");
        assertThat(client.takeText(dead)).isEqualTo("bad");
        assertThat(client.takeText(out)).isEqualTo("good");
    }

    @Test
    void aTaskThatOutlastsTheAckTimeoutIsNamedAndConsumingResumes() {
        node.ctl("eval", "application:set_env(rabbit, channel_tick_interval, 200).");
        CountDownLatch mayFinish = new CountDownLatch(1);
        step("slow", message -> mayFinish.await());
        run(RELAY.replace("failBad", "slow").replace("{{in}}", "{{in}}&arg.queue.x-consumer-timeout=1000"));
        client.publish(in, "slow");
        awaitLog("timed out");
        mayFinish.countDown();
        client.publish(in, "next");

        assertThat(logged("timed out").get(0)).contains("relay", in);
        eventually().until(() -> client.takeText(out).equals("next"));
    }

    @Test
    void aMessageThatKeepsComingBackIsSavedFromTheDeliveryLimit() {
        CountDownLatch mayWork = new CountDownLatch(1);
        step("wait", message -> mayWork.await());
        try (TcpProxy proxy = TcpProxy.to(node.broker())) {
            connectTo(proxy.url());
            CamelContext camel =
                    run(RELAY.replace("failBad", "wait").replace("{{in}}", "{{in}}&arg.queue.x-delivery-limit=4"));
            client.publishAll(in, numbers(5));
            for (int cut = 0; cut < 7; cut++) {
                eventually().until(() -> isConsuming(camel, "relay") && client.depth(in) == 0);
                eventually().during(Duration.ofMillis(300)).until(() -> true);
                proxy.cut();
                int outages = cut + 1;
                eventually().until(() -> logged("Connected to").size() >= outages);
            }
            mayWork.countDown();

            Set<String> arrived = new HashSet<>();
            eventually().until(() -> arrived.add(client.takeText(out)) && arrived.size() == 5);
            camel.stop();
        }
    }

    @Test
    void theRetriesOfAProcessThatLeftAreTakenOverWithoutFillingTheBrokersLog() {
        CamelContext leaving = run(RELAY.replace("{{in}}", "{{in}}&retryDelays=3s&arg.consumer.x-priority=1"));
        String idle = BareClient.unique("idle");
        run("- from: {uri: 'spring-rabbitmq:default?queues=" + idle + "', steps: [{log: x}]}");
        run(RELAY.replace("{{in}}", "{{in}}&retryDelays=none"));
        eventually().until(() -> timesMissed(in + ".retry.3") == 2);

        client.publish(in, "bad");
        awaitLog("is retried");
        leaving.stop();

        assertThat(header(client.take(dead), "warren-attempts")).isEqualTo("2");
        assertThat(timesMissed(idle + ".retry.1")).isOne();
    }

    private static long timesMissed(String queue) {
        return node.log()
                .lines()
                .filter(line -> line.contains("no queue '" + queue + "'"))
                .count();
    }

    @Test
    void anOperatorFindsTheConnectionsByNameInTheirVirtualHost() {
        node.ctl("add_vhost", "shop");
        node.ctl("set_permissions", "-p", "shop", "guest", ".*", ".*", ".*");
        connectTo(node.url() + "/shop");
        CamelContext camel = run(RELAY);

        assertThat(node.ctl("list_connections", "vhost", "client_properties").lines())
                .anyMatch(line -> line.startsWith("shop")
                        && line.contains("warren " + camel.getName() + " pid "
                                + ProcessHandle.current().pid() + " consume"));
        connectTo(node.url() + "/nowhere");
        assertThatCause(() -> run(RELAY)).hasMessageContainingAll("refused", "nowhere");
    }
}
