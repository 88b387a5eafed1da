package dev.warren.authoring;

import static dev.warren.authoring.Workspace.route;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import dev.warren.testing.BareClient;
import dev.warren.testing.OnBothBrokers;
import dev.warren.testing.TestBroker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.Processor;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@OnBothBrokers
class ReloadAtTheBrokerTest {
    private BareClient client;
    private Workspace workspace;
    private String out;

    @BeforeEach
    void connect(TestBroker broker, BareClient bare, @TempDir Path root) {
        client = bare;
        out = client.queue("out");
        workspace = new Workspace(root);
        workspace.properties().put("warren.broker", broker.url());
    }

    private String relay(String from, String label) {
        return route(
                "relay",
                "spring-rabbitmq:" + from,
                "{setBody: {simple: '%s ${body}'}}, {to: 'spring-rabbitmq:default?routingKey=%s'}"
                        .formatted(label, out));
    }

    @Test
    void aBindingThatIsTakenOutGoes() {
        String exchange = client.exchange("logs", "direct");
        for (String queue : new String[] {"", "&queues=" + BareClient.unique("kept")}) {
            workspace.save("r.yaml", relay(exchange + "?routingKey=info,error" + queue, "old"));
            try (Running running = new Running(workspace)) {
                running.saveAndAwait("r.yaml", "relay", relay(exchange + "?routingKey=error,fatal" + queue, "new"));

                for (String key : new String[] {"info", "error", "fatal"}) {
                    client.publish(exchange, key, key);
                }

                assertThat(client.takeTexts(out, 2)).containsExactly("new error", "new fatal");
            }
        }
    }

    @Test
    void aBindingKeepsTheDashesInAHeadersName() {
        String exchange = client.exchange("documents", "headers");
        workspace.save("r.yaml", """
                - from:
                    uri: spring-rabbitmq:%s
                    parameters: {exchangeType: headers, arg.binding.x-match: all, arg.binding.Tenant-id: a}
                    steps:
                      - to: spring-rabbitmq:default?routingKey=%s
                """.formatted(exchange, out));
        try (Running running = new Running(workspace)) {
            for (String header : new String[] {"TenantId", "Tenant-id"}) {
                client.publish(
                        exchange,
                        "",
                        new BasicProperties.Builder()
                                .headers(Map.of(header, "a"))
                                .build(),
                        header.getBytes(UTF_8));
            }

            assertThat(client.takeText(out)).isEqualTo("Tenant-id");
        }
    }

    @Test
    void aConflictAtTheBrokerNamesItsLineAndLeavesTheOldRoutes() {
        String exchange = client.exchange("logs", "fanout");
        String taken = client.exchange("taken", "topic");
        String subscriber = exchange + "?exchangeType=fanout";
        try (Running running = new Running(workspace.save("r.yaml", relay(subscriber, "old")))) {
            workspace.save(
                    "r.yaml",
                    relay(subscriber, "new")
                            + route("more", "spring-rabbitmq:" + taken + "?exchangeType=direct", "{log: x}"));

            assertThat(running.awaitError("r.yaml", taken)).startsWith("r.yaml:2:");
            client.publish(exchange, "", "news");
            assertThat(client.takeText(out)).isEqualTo("old news");
        }
    }

    @Test
    void runningWorkFinishesOnTheOldRouteAndWhatWaitedGoesToTheRenamedFile() throws IOException {
        String exchange = client.exchange("logs", "fanout");
        String subscriber = exchange + "?exchangeType=fanout";
        AtomicInteger begun = new AtomicInteger();
        CompletableFuture<Boolean> release = new CompletableFuture<>();
        Processor gate = message -> {
            begun.incrementAndGet();
            release.join();
        };
        workspace.save("r.yaml", relay(subscriber, "old").replace("steps: [", "steps: [{process: {ref: gate}}, "));
        try (Running running =
                new Running(workspace, context -> context.getRegistry().bind("gate", gate))) {
            client.publish(exchange, "", "first");
            client.publish(exchange, "", "second");
            Running.soon().until(() -> begun.get() == 1);

            running.rename("r.yaml", "renamed.yaml", relay(subscriber, "new"));
            Running.soon().until(ReloadAtTheBrokerTest::reloadWaitsForWork);
            release.complete(true);

            assertThat(client.takeTexts(out, 2)).containsExactly("old first", "new second");
            running.awaitRoutes("relay");
        } finally {
            release.complete(true);
        }
    }

    @Test
    void aBusyConsumerKeepsItsOrderWhileTheRouteThatPublishesForItIsReplaced() {
        String in = client.queue("in");
        String publishing = route(
                "publish",
                "direct:publish",
                "{delay: {constant: 1, asyncDelayed: false}}, {setHeader: {name: version, constant: %d}},"
                        + " {to: 'spring-rabbitmq:default?routingKey=" + out + "'}");
        workspace
                .save(
                        "consume.yaml",
                        route("consume", "spring-rabbitmq:default?queues=" + in, "{to: 'direct:publish'}"))
                .save("publish.yaml", publishing.formatted(0));
        List<String> bodies =
                IntStream.range(0, 300).mapToObj(Integer::toString).toList();

        try (Running running = new Running(workspace)) {
            for (int version = 1; version <= 3; version++) {
                client.publishAll(in, bodies);
                running.saveAndAwait("publish.yaml", "publish", publishing.formatted(version));

                assertThat(client.takeTexts(out, bodies.size())).isEqualTo(bodies);
            }
        }
    }

    @Test
    void aSubscriberWithoutAnIdKeepsItsBacklogWhenOneIsInsertedAbove() {
        String logs = client.exchange("logs", "fanout");
        String other = client.exchange("other", "fanout");

        keepsItsBacklog(logs, "", subscriber(other, "other") + subscriber(logs, "twin"));
    }

    @Test
    void aSubscriberWithoutAnIdKeepsItsBacklogWhenTheOneAboveIsDeleted() {
        String logs = client.exchange("logs", "fanout");

        keepsItsBacklog(
                logs, subscriber(logs, "twin").replace("{process: {ref: gate}}, {setBody", "{stop: {}}, {setBody"), "");
    }

    private String subscriber(String exchange, String label) {
        return relay(exchange + "?exchangeType=fanout", label)
                .replace("id: relay, ", "")
                .replace("steps: [", "steps: [{process: {ref: gate}}, ");
    }

    private void keepsItsBacklog(String exchange, String aboveBefore, String aboveAfter) {
        AtomicInteger begun = new AtomicInteger();
        CompletableFuture<Boolean> release = new CompletableFuture<>();
        Processor gate = message -> {
            begun.incrementAndGet();
            release.join();
        };
        workspace.save("r.yaml", aboveBefore + subscriber(exchange, "mine"));
        try (Running running =
                new Running(workspace, context -> context.getRegistry().bind("gate", gate))) {
            Stream.of("1", "2", "3").forEach(body -> client.publish(exchange, "", body));
            Running.soon().until(() -> begun.get() == 1);

            workspace.save("r.yaml", aboveAfter + subscriber(exchange, "mine"));
            Running.soon().until(ReloadAtTheBrokerTest::reloadWaitsForWork);
            release.complete(true);

            assertThat(client.takeTexts(out, 3)).containsExactly("mine 1", "mine 2", "mine 3");
            assertThat(running.errors("r.yaml")).isEmpty();
        } finally {
            release.complete(true);
        }
    }

    private static boolean reloadWaitsForWork() {
        return Thread.getAllStackTraces().entrySet().stream()
                .filter(thread -> thread.getKey().getState() == Thread.State.WAITING)
                .flatMap(thread -> Stream.of(thread.getValue()))
                .anyMatch(frame -> frame.getMethodName().equals("handover"));
    }
}
