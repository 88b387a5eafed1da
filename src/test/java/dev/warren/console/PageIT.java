package dev.warren.console;

import static dev.warren.console.Browser.part;
import static dev.warren.testing.BareClient.eventually;
import static dev.warren.testing.BareClient.unique;
import static dev.warren.testing.WarrenCommand.warren;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import dev.warren.testing.BareClient;
import dev.warren.testing.OnBothBrokers;
import dev.warren.testing.TestBroker;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

@OnBothBrokers
class PageIT {
    private static final String MARKUP = "<img src=x onerror=document.title=1><b id=injected>";

    private final TestBroker broker;
    private final Browser page = new Browser();

    @TempDir
    Path folder;

    PageIT(TestBroker broker) {
        this.broker = broker;
    }

    @AfterEach
    void thePageHasNoComplaint() {
        try (page) {
            assertThat(page.complaints()).isEmpty();
        }
    }

    @Test
    void theSixScenariosAreDrawnAndMoveAndKeysCanBeTried() throws Exception {
        try (Running run = Running.start(warren("run").broker(broker.url()).property("topic.period", "2s"))) {
            page.open(run.url());
            for (String edge : List.of(
                    "route:send>default:hello",
                    "queue:hello>route:receive",
                    "queue:task_queue>route:worker",
                    "exchange:logs>private:receive-logs",
                    "exchange:direct_logs>private:receive-logs-direct",
                    "exchange:topic_logs>private:topic-alerts",
                    "queue:rpc_queue>route:rpc-server")) {
                page.await(part(edge) + ".flowing");
            }
            page.awaitText(".keys", "kern.*");
            page.awaitText(part("queue:task_queue"), "2 cons");
            page.screenshot("scenarios");

            page.await(part("exchange:topic_logs")).click();
            page.await("[name=key]").sendKeys("kern.critical");
            page.awaitText("#verdict", "Goes to 2 queues");
            page.await("[name=body]").sendKeys(" From the page.");
            page.press("Publish");
            page.awaitText("aside", "Stored");
            run.process().awaitOut("kern.critical:Hello World! From the page.", 2);
            page.await("[name=key]").clear();
            page.await("[name=key]").sendKeys("auth.disk.critical");
            page.awaitText("#verdict", "Goes to 1 queue");
            assertThat(page.all(".node.matched"))
                    .map(node -> node.getDomAttribute("data-id"))
                    .containsExactly("private:topic-alerts");
            page.await(part("queue:task_queue>route:worker") + ".flowing");
            page.screenshot("matching");
            page.await("[name=key]").sendKeys(".no", Keys.ENTER);
            page.awaitText("aside .bad", "no binding matches");

            page.scheme("dark");
            page.await(part("route:worker")).click();
            page.awaitText("aside pre", "warren:ack");
            page.screenshot("route-dark");
            page.resize(700, 900);
            page.screenshot("narrow");
        }
    }

    @Test
    void anEditAppearsAndABrokenOneIsExplained() throws Exception {
        String queue = unique("edited");
        try (Running run = Running.start(
                Running.routes(folder, consumer("before", queue, "log: one")).broker(broker.url()))) {
            page.open(run.url());
            page.await(part("route:before"));

            Path file = folder.resolve("routes/app.camel.yaml");
            Files.writeString(file, consumer("after", queue, "log: two"));
            page.await(part("route:after")).click();
            page.awaitText("aside pre", "log: two");
            assertThat(page.all(part("route:before"))).isEmpty();

            Files.writeString(file, consumer("after", queue, "lgo: three"));
            page.awaitText(".problem", "lgo");
            page.awaitText("aside pre", "log: two");
            page.screenshot("reload-error");

            Files.writeString(file, consumer("after", queue, "log: four"));
            page.awaitText("aside pre", "log: four");
            eventually().until(() -> page.all(".problem").isEmpty());
        }
    }

    @Test
    void aParkedMessageIsShownAsTextAndReplayedOrPurged(BareClient client) throws Exception {
        String queue = unique("<i id=injected>orders");
        String out = unique("out");
        String route = consumer("orders", queue, "to: spring-rabbitmq:default?routingKey=" + out);
        try (Running run = Running.start(
                Running.routes(folder, route).broker(broker.url()).property("warren.retry.delays", "none"))) {
            BasicProperties sameId = new BasicProperties.Builder()
                    .messageId("same")
                    .headers(Map.of(MARKUP, MARKUP))
                    .build();
            client.publish("", queue, sameId, MARKUP.getBytes(StandardCharsets.UTF_8));
            client.awaitDepth(queue + ".dead", 1);
            client.publish("", queue, sameId, new byte[10 << 20]);
            page.open(run.url());
            page.awaitText(part("queue:" + queue) + " mark", "2 dead");
            page.await(part("queue:" + queue)).click();
            page.awaitText(".letter", "it does not exist");
            page.awaitText(".letter .body", MARKUP);
            page.awaitText(".letter .body", "00 00 00");
            page.await(".letter summary").click();
            page.awaitText(".letter details", MARKUP + ": " + MARKUP);
            assertThat(page.all("#injected")).isEmpty();
            assertThat(page.await("aside").getText()).doesNotContain(" new)");
            page.screenshot("dead-letters");

            page.press("Purge all");
            page.answer(false);
            page.await(".letter:last-child .danger").click();
            page.answer(true);
            page.awaitText("aside", "1 dead letter in");
            client.call(channel -> channel.queueDeclare(out, true, false, false, Map.of()));
            page.press("Replay");
            assertThat(client.takeText(out)).isEqualTo(MARKUP);
            page.awaitText("aside", "Replayed 1 dead letter");
            client.awaitDepth(queue + ".dead", 0);

            run.process().kill();
            eventually().until(() -> page.all("aside [aria-disabled=true]").isEmpty());
            page.press("Refresh");
            page.awaitText("aside", "Not read: Warren does not answer");
        }
    }

    @Test
    void theKeyboardFindsAndPausesOneOf200Routes(BareClient client) throws Exception {
        String prefix = unique("q");
        String routes = IntStream.range(0, 100)
                .mapToObj(n -> """
                - route:
                    id: intake-%2$d
                    from:
                      uri: direct:intake-%2$d
                      steps:
                        - to: spring-rabbitmq:%1$s-events-%3$d?exchangeType=topic&routingKey=region.%2$d
                - route:
                    id: worker-%2$d
                    from:
                      uri: spring-rabbitmq:%1$s-events-%3$d?exchangeType=topic&routingKey=*.%2$d&queues=%1$s-%2$d&arg.queue.x-queue-type=classic
                      steps:
                        - log: got ${body}
                """.formatted(prefix, n, n / 4))
                .collect(Collectors.joining());
        try (Running run = Running.start(Running.routes(folder, routes).broker(broker.url()))) {
            page.open(run.url());
            page.await(".node.route[data-id]");
            assertThat(page.all(".node.route[data-id]")).hasSize(200);
            assertThat(page.script("""
                    const boxes = [...document.querySelectorAll('#drawing .node, .keys')].map(e => e.getBoundingClientRect());
                    return boxes.some((a, i) => boxes.slice(i + 1).some(
                        b => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom));
                    """)).as("whether any two boxes overlap").isEqualTo(false);
            page.awaitText(part("queue:" + prefix + "-87"), "0 ready");
            page.screenshot("200-routes");

            page.type("/", "worker-87", Keys.ENTER, Keys.ARROW_LEFT);
            assertThat(page.focused().getDomAttribute("data-id")).isEqualTo("queue:" + prefix + "-87");
            page.type(Keys.ARROW_RIGHT, Keys.ENTER, Keys.TAB, Keys.TAB);
            assertThat(page.focused().getText()).isEqualTo("Pause");
            page.type(Keys.ENTER);
            page.awaitText(part("route:worker-87"), "paused");
            client.awaitConsumers(prefix + "-87", 0);
            client.publish(prefix + "-87", "held");
            page.awaitText(part("queue:" + prefix + "-87"), "1 ready");
            assertThat(run.readiness()).isEqualTo(503);
            page.scheme("dark");
            page.screenshot("200-routes-dark");

            // The button ignores a key until the pause has been answered.
            eventually().until(() -> "false".equals(page.focused().getDomAttribute("aria-disabled")));
            page.type(Keys.ENTER);
            run.process().awaitOut("got held");
            page.type(Keys.ESCAPE);
            assertThat(page.focused().getDomAttribute("data-id")).isEqualTo("route:worker-87");
        }
    }

    private static String consumer(String id, String queue, String step) {
        return """
                - route:
                    id: %s
                    from:
                      uri: spring-rabbitmq:default
                      parameters:
                        queues: "%s"
                      steps:
                        - %s
                """.formatted(id, queue, step);
    }
}
