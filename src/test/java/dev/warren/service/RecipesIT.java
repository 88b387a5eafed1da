package dev.warren.service;

import static dev.warren.service.Built.succeed;
import static dev.warren.testing.BareClient.eventually;
import static dev.warren.testing.WarrenCommand.warren;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.GetResponse;
import dev.warren.testing.BareClient;
import dev.warren.testing.OnBothBrokers;
import dev.warren.testing.Ports;
import dev.warren.testing.TcpProxy;
import dev.warren.testing.TestBroker;
import dev.warren.testing.WarrenProcess;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The first four recipes, as they are shipped. */
@OnBothBrokers
class RecipesIT {
    private final TestBroker broker;
    private final BareClient client;
    private final HttpClient http = HttpClient.newHttpClient();
    private final int port = Ports.free();

    @TempDir
    Path folder;

    RecipesIT(TestBroker broker, BareClient client) {
        this.broker = broker;
        this.client = client;
    }

    @Test
    void aHeadersExchangeMatchesAllOrAny() throws IOException {
        try (WarrenProcess run = run("headers-exchange", broker.url())) {
            document("scan", Map.of("kind", "invoice", "format", "png"));
            document("lease", Map.of("kind", "contract", "format", "pdf"));
            document("bill", Map.of("kind", "invoice", "format", "pdf"));
            document("overdue", Map.of("kind", "invoice", "format", "pdf", "urgent", "yes"));

            run.awaitOut("overdue", 2);
            assertThat(said(run, "pdf-invoices")).containsExactly("Printing bill", "Printing overdue");
            assertThat(said(run, "review")).containsExactly("Reviewing lease", "Reviewing overdue");
        }
    }

    private void document(String name, Map<String, Object> headers) {
        client.publish(
                "documents", "", new BasicProperties.Builder().headers(headers).build(), name.getBytes(UTF_8));
    }

    @Test
    void oneQueueHearsEachExchangeByItsOwnKeys() throws IOException {
        try (WarrenProcess run = run("several-exchanges", broker.url())) {
            client.publish("orders", "refunded", "the other exchange's key");
            client.publish("payments", "eu.created", "the other exchange's key");
            client.publish("orders", "eu.created", "one");
            client.publish("orders", "us.cancelled", "two");
            client.publish("payments", "refunded", "three");

            run.awaitOut("audit", 3);
            run.stop();
            assertThat(said(run, "audit"))
                    .containsExactlyInAnyOrder(
                            "orders eu.created: one", "orders us.cancelled: two", "payments refunded: three");
            assertThat(client.depth("audit")).isZero();
        }
    }

    @Test
    void aJobIsAcceptedOnlyOnceTheBrokerHasConfirmedIt() throws Exception {
        try (TcpProxy network = TcpProxy.to(broker);
                WarrenProcess run = run("http-jobs", network.url())) {
            assertThat(post("{\"name\":\"你好\"}").statusCode()).isEqualTo(202);
            GetResponse job = client.take("jobs");
            assertThat(BareClient.text(job)).isEqualTo("{\"name\":\"你好\"}");
            assertThat(job.getProps().getContentType()).isEqualTo("application/json");
            assertThat(job.getProps().getHeaders()).isNullOrEmpty();

            assertThat(post("").statusCode()).isEqualTo(500);
            run.awaitErr("Route accept-job answers 500: The message has no body");

            network.stallReplies();
            assertThat(post("unconfirmed").statusCode()).isEqualTo(503);

            network.refuse();
            assertThat(post("no broker").statusCode()).isEqualTo(503);

            network.resume();
            eventually().until(() -> post("healed").statusCode() == 202);
        }
    }

    private HttpResponse<String> post(String job) throws IOException, InterruptedException {
        return http.send(
                request("/jobs")
                        .header("Content-Type", "application/json")
                        .header("Cookie", "session=secret")
                        .POST(BodyPublishers.ofString(job))
                        .build(),
                BodyHandlers.ofString());
    }

    @Test
    void logsAreRoutedByLevelAndAMalformedBatchIsParkedWholeAtOnce() throws IOException {
        List<String> malformed = List.of(
                "[{\"level\":\"error\"},",
                "[{\"level\":\"error\"},1]",
                "[{\"level\":\"error\"},null]",
                "[] x",
                "null",
                "");
        try (WarrenProcess run = run("json-log-router", broker.url())) {
            client.publishAll("log-batches", malformed);
            client.publish(
                    "log-batches",
                    "[{\"level\":\"info\",\"took\":1.10}, {\"level\":\"error\",\"text\":\"磁盘\"}, {}, {\"level\":\"fatal\"}]");

            assertThat(client.takeTexts("alerts", 2))
                    .containsExactly("{\"level\":\"error\",\"text\":\"磁盘\"}", "{\"level\":\"fatal\"}");
            assertThat(client.takeTexts("log-archive", 2)).containsExactly("{\"level\":\"info\",\"took\":1.10}", "{}");
            for (String batch : malformed) {
                GetResponse parked = client.take("log-batches.dead");
                assertThat(BareClient.text(parked)).isEqualTo(batch);
                assertThat(BareClient.header(parked, "warren-attempts")).isEqualTo("1");
            }
            assertThat(run.err().lines().filter(line -> line.contains("WARN")))
                    .allMatch(line -> line.contains("parked"));
        }
    }

    /** Checks a recipe, runs it, and waits until it is ready. */
    private WarrenProcess run(String recipe, String url) throws IOException {
        succeed(warren("check", "--strict").in(Built.recipe(recipe, folder)));
        WarrenProcess run = warren("run", "--http", String.valueOf(port))
                .broker(url)
                .in(folder)
                .start();
        HttpRequest ready = request("/observe/health/ready").build();
        eventually()
                .ignoreExceptions()
                .failFast(() -> assertThat(run.isAlive()).as("%s", run).isTrue())
                .until(() -> http.send(ready, BodyHandlers.discarding()).statusCode() == 200);
        return run;
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .timeout(BareClient.PATIENCE);
    }

    private static List<String> said(WarrenProcess run, String route) {
        return run.out()
                .lines()
                .filter(line -> line.startsWith(route + " "))
                .map(line -> line.substring(route.length()).strip())
                .toList();
    }
}
