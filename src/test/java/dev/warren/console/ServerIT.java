package dev.warren.console;

import static dev.warren.testing.BareClient.eventually;
import static dev.warren.testing.BareClient.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.sun.net.httpserver.HttpServer;
import dev.warren.testing.BareClient;
import dev.warren.testing.OnRabbit;
import dev.warren.testing.Ports;
import dev.warren.testing.RabbitNode;
import dev.warren.testing.TcpProxy;
import dev.warren.testing.TestBroker;
import dev.warren.testing.WarrenCommand;
import dev.warren.testing.WarrenProcess;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.camel.util.json.JsonObject;
import org.apache.camel.util.json.Jsoner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The guard, the probes, the metrics and the traces of a real {@code run}. */
@OnRabbit
class ServerIT {
    private static final String TOKEN = "a-token-of-some-length";
    private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
    private static final String TRACEPARENT = "00-" + TRACE + "-00f067aa0ba902b7-01";
    private static final List<String> PATHS = List.of("", "console/main.js", "console/api/state", "observe/metrics");

    private final TestBroker broker;
    private final BareClient client;
    private final String in = unique("in");
    private final String out = unique("out");

    @TempDir
    Path folder;

    ServerIT(TestBroker broker, BareClient client) {
        this.broker = broker;
        this.client = client;
    }

    /**
     * Takes jobs by HTTP, and relays a queue. A body of "once" fails its first attempt, and "lost" every one, since no
     * queue has the key that is made from it. Simple reads its operators from left to right, with no precedence.
     */
    private WarrenCommand service(String url) throws IOException {
        return Running.routes(folder, """
                - route:
                    id: jobs
                    from:
                      uri: platform-http:/jobs
                      steps:
                        - to: spring-rabbitmq:default?queues=%2$s&exchangePattern=InOnly
                - route:
                    id: relay
                    from:
                      uri: spring-rabbitmq:default?queues=%1$s&retryDelays=50ms
                      steps:
                        - log: "relaying ${body}"
                        - filter:
                            simple: "${body} == 'once' && ${header.CamelSpringRabbitmqRedelivered} == false || ${body} == 'lost'"
                            steps:
                              - toD: spring-rabbitmq:default?routingKey=%1$s-${body}
                        - to: spring-rabbitmq:default?queues=%2$s
                """.formatted(in, out)).broker(url);
    }

    @Test
    void onLoopbackAnotherSiteCanNeitherReadNorAct() throws Exception {
        try (Running run = Running.start(service(broker.url()))) {
            String publish = "{\"key\":\"" + out + "\",\"body\":\"x\"}";
            for (String path : PATHS) {
                assertThat(run.statusWithHost(path, "localhost:" + run.port())).isEqualTo(200);
                assertThat(run.statusWithHost(path, "elsewhere.example:" + run.port()))
                        .isEqualTo(403);
                assertThat(run.statusWithHost(path, "127.0.0.1.example")).isEqualTo(403);
                assertThat(run.get(path, "Origin", "http://elsewhere.example").statusCode())
                        .isEqualTo(403);
                assertThat(run.get(path, "Sec-Fetch-Site", "cross-site").statusCode())
                        .isEqualTo(403);
            }
            for (String origin : List.of("http://elsewhere.example", "null", "http://127.0.0.1:" + (run.port() + 1))) {
                assertThat(run.post("console/api/publish", publish, "Origin", origin)
                                .statusCode())
                        .isEqualTo(403);
                assertThat(run.post("jobs", "{}", "Origin", origin).statusCode())
                        .isEqualTo(403);
            }
            assertThat(client.depth(out)).isZero();

            assertThat(run.get("", "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document")
                            .statusCode())
                    .isEqualTo(200);
            assertThat(run.post("jobs", "{}").statusCode()).isEqualTo(200);
            assertThat(client.takeText(out)).isEqualTo("{}");
            assertThat(run.post("console/api/publish", "{broken").statusCode()).isEqualTo(400);
            assertThat(run.post("console/api/purge", "{\"queue\":\"" + out + "\",\"first\":1}")
                            .statusCode())
                    .isEqualTo(400);
        }
    }

    @Test
    void anotherAddressNeedsATokenForAllButTheProbes() throws Exception {
        WarrenProcess refused = service(broker.url())
                .property("warren.http.host", "0.0.0.0")
                .with("--http", "0")
                .run();
        assertThat(refused.exitStatus()).isEqualTo(1);
        assertThat(refused.err()).contains("needs a token").hasLineCount(1);

        try (Running run = Running.start(
                service(broker.url()).property("warren.http.host", "0.0.0.0").env("WARREN_HTTP_TOKEN", TOKEN))) {
            String basic =
                    "Basic " + Base64.getEncoder().encodeToString(("anyone:" + TOKEN).getBytes(StandardCharsets.UTF_8));
            for (String path : PATHS) {
                assertThat(run.get(path).statusCode()).isEqualTo(401);
                assertThat(run.get(path, "Authorization", "Bearer " + TOKEN + "x")
                                .statusCode())
                        .isEqualTo(401);
                assertThat(run.get(path, "Authorization", "Bearer " + TOKEN).statusCode())
                        .isEqualTo(200);
                assertThat(run.get(path, "Authorization", basic).statusCode()).isEqualTo(200);
                assertThat(run.get(path, "Authorization", basic, "Origin", "http://elsewhere.example")
                                .statusCode())
                        .isEqualTo(403);
            }
            assertThat(run.statusWithHost("observe/health/live", "pod.example")).isEqualTo(200);
            assertThat(run.post("jobs", "{}").statusCode()).isEqualTo(401);
            assertThat(run.post("jobs", "{}", "Authorization", "Bearer " + TOKEN)
                            .statusCode())
                    .isEqualTo(200);
            assertThat(client.take(out).getProps().toString()).doesNotContain(TOKEN);

            run.post("console/api/pause", "{\"route\":\"relay\"}", "Authorization", basic);
            assertThat(run.get("observe/health/ready").body()).isEqualTo("{\"status\":\"DOWN\"}");
            assertThat(run.get("observe/health/ready", "Authorization", basic).body())
                    .contains("Not consuming: relay");
            assertThat(run.process().err()).doesNotContain(TOKEN);
        }
    }

    @Test
    void aProbesPathLeadsToNoRouteWithoutTheToken() throws Exception {
        WarrenCommand catchAll = Running.routes(folder, """
                - from:
                    uri: platform-http:/?matchOnUriPrefix=true
                    steps:
                      - setBody: {constant: the route}
                """);
        try (Running run = Running.start(catchAll.broker(broker.url()).env("WARREN_HTTP_TOKEN", TOKEN))) {
            for (String probe : List.of("observe/health/live", "observe/health/ready")) {
                assertThat(run.post(probe, "{}").statusCode()).isEqualTo(401);
                assertThat(run.get(probe).body()).isEqualTo("{\"status\":\"UP\"}");
            }
            assertThat(run.post("any", "{}", "Authorization", "Bearer " + TOKEN).body())
                    .isEqualTo("the route");
        }
    }

    @Test
    void routesMayHaveAnOpenServerOfTheirOwn() throws Exception {
        int own = Ports.free();
        try (Running run = Running.start(service(broker.url())
                .env("WARREN_HTTP_TOKEN", TOKEN)
                .property("camel.server.enabled", true)
                .property("camel.server.host", "127.0.0.1")
                .property("camel.server.port", own))) {
            Running open = new Running(run.process(), own);

            assertThat(open.post("jobs", "{}").statusCode()).isEqualTo(200);
            assertThat(open.get("console/api/state").statusCode()).isEqualTo(404);
            assertThat(run.get("console/api/state").statusCode()).isEqualTo(401);
        }
    }

    @Test
    void aPortThatWasAskedForAndIsTakenIsAFailure() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            WarrenProcess failed = service(broker.url())
                    .with("--http", "" + taken.getLocalPort())
                    .run();

            assertThat(failed.exitStatus()).isEqualTo(1);
            assertThat(failed.err())
                    .contains(":" + taken.getLocalPort(), "--http")
                    .hasLineCount(1);
        }
    }

    @Test
    void itIsLiveThroughoutAndReadyOnlyWhileTheBrokerIsOfUse() throws Exception {
        int port = Ports.free();
        try (RabbitNode node = RabbitNode.start();
                TcpProxy proxy = TcpProxy.to(node.broker())) {
            proxy.refuse();
            try (Running run =
                    new Running(service(proxy.url()).with("--http", "" + port).start(), port)) {
                run.process().awaitErr("Waiting for it");
                assertThat(run.get("observe/health/live").statusCode()).isEqualTo(200);
                assertThat(run.readiness()).isEqualTo(503);
                proxy.resume();
                awaitReadiness(run, 200);

                proxy.refuse();
                awaitReadiness(run, 503);
                assertThat(run.get("observe/health/live").statusCode()).isEqualTo(200);
                awaitBody(run, "console/api/state", "obstacle");
                assertThat(run.get("observe/metrics").body())
                        .contains("warren_acked_total")
                        .doesNotContain("warren_queue_depth");
                proxy.resume();
                awaitReadiness(run, 200);

                node.memoryAlarm(true);
                CompletableFuture<Integer> job = CompletableFuture.supplyAsync(() -> statusOfJob(run));
                awaitBody(run, "observe/health/ready", "blocks publishing");
                assertThat(run.readiness()).isEqualTo(503);
                node.memoryAlarm(false);
                awaitReadiness(run, 200);
                assertThat(job.get()).isEqualTo(200);
            }
        }
    }

    private static int statusOfJob(Running run) {
        try {
            return run.post("jobs", "{}").statusCode();
        } catch (IOException | InterruptedException e) {
            throw new CompletionException(e);
        }
    }

    private static void awaitBody(Running run, String path, String text) {
        eventually().untilAsserted(() -> assertThat(run.get(path).body()).contains(text));
    }

    private static void awaitReadiness(Running run, int status) {
        eventually().until(run::readiness, seen -> seen == status);
    }

    @Test
    void metricsCountEachOutcomeAndTheTraceContextSurvivesARetry() throws Exception {
        try (Running run = Running.start(service(broker.url()).property("warren.log.format", "json"))) {
            client.publishAll(in, List.of("fine", "lost"));
            assertThat(client.takeText(out)).isEqualTo("fine");
            publishTraced("once");

            assertThat(BareClient.header(client.take(out), "traceparent")).isEqualTo(TRACEPARENT);
            eventually()
                    .pollInterval(Duration.ofMillis(500))
                    .untilAsserted(
                            () -> assertThat(run.get("observe/metrics").body().lines())
                                    .contains(
                                            "warren_started_total{route=\"relay\"} 5.0",
                                            "warren_published_total{route=\"relay\"} 5.0",
                                            "warren_confirmed_total{route=\"relay\"} 2.0",
                                            "warren_returned_total{route=\"relay\"} 3.0",
                                            "warren_acked_total{route=\"relay\"} 2.0",
                                            "warren_retried_total{route=\"relay\"} 2.0",
                                            "warren_parked_total{route=\"relay\"} 1.0",
                                            "warren_in_flight{route=\"relay\"} 0.0",
                                            "warren_latency_seconds_count{route=\"relay\"} 5",
                                            "warren_queue_consumers{queue=\"" + in + "\"} 1.0",
                                            "warren_queue_depth{queue=\"" + in + ".dead\"} 1.0"));

            assertThat((JsonObject) Jsoner.deserialize(run.process().awaitOut("relaying fine")))
                    .containsEntry("route", "relay")
                    .containsEntry("level", "INFO")
                    .containsEntry("message", "relaying fine")
                    .containsKey("time");
            assertThat(run.process().err().lines())
                    .isNotEmpty()
                    .allSatisfy(line ->
                            assertThat((JsonObject) Jsoner.deserialize(line)).containsKey("level"));
        }
    }

    @Test
    void spansOfTheSendersTraceReachTheCollector() throws Exception {
        ByteArrayOutputStream exported = new ByteArrayOutputStream();
        HttpServer collector = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        collector.createContext("/v1/traces", request -> {
            exported.write(request.getRequestBody().readAllBytes());
            request.sendResponseHeaders(200, -1);
            request.close();
        });
        collector.start();
        try (Running run = Running.start(service(broker.url())
                .property(
                        "warren.tracing.endpoint",
                        "http://127.0.0.1:" + collector.getAddress().getPort()))) {
            publishTraced("once");

            String next = BareClient.header(client.take(out), "traceparent");
            run.process().stop();

            assertThat(next).startsWith("00-" + TRACE).isNotEqualTo(TRACEPARENT);
            assertThat(HexFormat.of().formatHex(exported.toByteArray())).contains(TRACE, next.split("-", -1)[2]);
        } finally {
            collector.stop(0);
        }
    }

    private void publishTraced(String text) {
        BasicProperties traced = new BasicProperties.Builder()
                .contentType("text/plain")
                .headers(Map.of("traceparent", TRACEPARENT))
                .build();
        client.publish("", in, traced, text.getBytes(StandardCharsets.UTF_8));
    }
}
