package dev.warren.cli;

import static dev.warren.cli.Classroom.awaitExactly;
import static dev.warren.testing.BareClient.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.GetResponse;
import dev.warren.testing.BareClient;
import dev.warren.testing.OnBothBrokers;
import dev.warren.testing.TestBroker;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The lessons that hold on both brokers. */
@OnBothBrokers
class LessonsTest {
    private final Classroom room;
    private final BareClient client;

    LessonsTest(TestBroker broker, BareClient client) {
        this.room = new Classroom(broker.url());
        this.client = client;
    }

    @AfterEach
    void leave() {
        room.close();
    }

    @Test
    void aSlowWorkerGetsFewerTasks() throws Exception {
        List<String> slow = room.startSlowWorker(Map.of());
        room.run("new-task", "1");
        awaitExactly(slow, "[x] Received 1");
        List<String> quick = room.start(Scenario.WORK, "worker", Map.of());

        client.publishAll(room.setting("work.queue"), List.of("2", "3", "4"));

        awaitExactly(quick, "[x] Received 2", "[x] Done", "[x] Received 3", "[x] Done", "[x] Received 4", "[x] Done");
        assertThat(slow).containsExactly("[x] Received 1");
    }

    @Test
    void aBiggerMachineRunsMoreWorkers() throws Exception {
        List<String> workers = room.startSlowWorker(Map.of("work.workers", "3"));

        client.publishAll(room.setting("work.queue"), List.of("1", "2", "3", "4"));

        eventually()
                .untilAsserted(() -> assertThat(workers)
                        .containsExactlyInAnyOrder("[x] Received 1", "[x] Received 2", "[x] Received 3"));
    }

    @Test
    void fanoutReachesEveryCurrentSubscriberAndNoLaterOne() throws Exception {
        room.run("emit-log", "to", "nobody");
        List<String> first = room.start(Scenario.FANOUT, "receive-logs", Map.of());
        List<String> second = room.start(Scenario.FANOUT, "receive-logs", Map.of());
        assertThat(room.run("emit-log").out().lines()).containsExactly(" [x] Sent info: Hello World!");
        List<String> late = room.start(Scenario.FANOUT, "receive-logs", Map.of());
        room.run("emit-log", "--dsl", "java", "last");

        awaitExactly(first, "[x] info: Hello World!", "[x] last");
        awaitExactly(second, "[x] info: Hello World!", "[x] last");
        awaitExactly(late, "[x] last");
    }

    @Test
    void directReachesThoseBoundToTheSeverity() throws Exception {
        List<String> some = subscribe(Scenario.DIRECT, "info,warning");
        List<String> errors = subscribe(Scenario.DIRECT, "error");

        room.run("emit-log-direct", "info", "warning", "1111");
        room.run("emit-log-direct", "error", "22222");
        room.run("emit-log-direct", "warning");
        room.run("emit-log-direct");

        awaitExactly(some, "[x] info:warning 1111", "[x] warning:Hello World!", "[x] info:Hello World!");
        awaitExactly(errors, "[x] error:22222");
    }

    @Test
    void topicsMatchWordsAndDeliverOnce() throws Exception {
        List<String> anyWords = subscribe(Scenario.TOPIC, "#.a");
        List<String> oneWord = subscribe(Scenario.TOPIC, "*.a");
        List<String> all = subscribe(Scenario.TOPIC, "#");
        List<String> twice = subscribe(Scenario.TOPIC, "rabbitmq.*,*.red");
        String[] keys = {"a.a", "aa.a", "aaa.a", "a.b.a", "b.a", "c.a", "rabbitmq.red", "rabbitmq.a"};

        for (String key : keys) {
            room.run("emit-log-topic", key, "log");
        }

        awaitKeys(anyWords, "a.a", "aa.a", "aaa.a", "a.b.a", "b.a", "c.a", "rabbitmq.a");
        awaitKeys(oneWord, "a.a", "aa.a", "aaa.a", "b.a", "c.a", "rabbitmq.a");
        awaitKeys(all, keys);
        awaitKeys(twice, "rabbitmq.red", "rabbitmq.a");
    }

    @Test
    void rpcAnswersExactly() throws Exception {
        room.start(Scenario.RPC, "rpc-server", Map.of());

        List<String> answers = answers(room.run("rpc-client", "0", " 20\n", "30", "100", "1000000"));

        assertThat(answers).hasSize(5).startsWith("0", "6765", "832040", "354224848179261915075");
        assertThat(answers.get(4)).hasSize(208_988).startsWith("1953282128").endsWith("8242546875");
    }

    @Test
    void rpcRefusesABadRequestAndServesTheNext() throws Exception {
        room.start(Scenario.RPC, "rpc-server", Map.of());

        Outcome outcome = room.attempt("rpc-client", "abc", "-1", "", "1000001", "20");

        assertThat(outcome.err().lines().filter(line -> !line.contains("WARN")))
                .hasSize(4)
                .allMatch(line -> line.contains("N must be a whole number from 0 to 1000000"));
        assertThat(answers(outcome)).containsExactly("6765");
        assertThat(outcome.status()).isEqualTo(1);
    }

    @Test
    void rpcRepliesInDecimalTextUnderTheCallersCorrelationId() throws Exception {
        room.start(Scenario.RPC, "rpc-server", Map.of());
        String replies = client.queue("replies");

        client.publish(
                "",
                room.setting("rpc.queue"),
                new BasicProperties.Builder()
                        .replyTo(replies)
                        .correlationId("c-7")
                        .build(),
                "30".getBytes(UTF_8));

        GetResponse reply = client.take(replies);
        assertThat(BareClient.text(reply)).isEqualTo("832040");
        assertThat(reply.getProps().getCorrelationId()).isEqualTo("c-7");
    }

    @Test
    void aCallWithNoServerFails() {
        room.attempt("rpc-client").assertRefused(1, room.setting("rpc.queue"), "warren rpc-server");

        String unserved = client.queue("unserved");
        Outcome.of(
                        "rpc-client",
                        "--broker",
                        room.setting(CommandSettings.BROKER),
                        "-p",
                        "rpc.queue=" + unserved,
                        "-p",
                        "rpc.timeout=200ms")
                .assertRefused(1, "warren rpc-server");
    }

    private List<String> subscribe(Scenario scenario, String bindings) throws Exception {
        return room.start(scenario, "receive-logs-" + scenario, Map.of(scenario + ".bindings", bindings));
    }

    private static void awaitKeys(List<String> lines, String... keys) {
        awaitExactly(lines, Stream.of(keys).map(key -> "[x] " + key + ":log").toArray(String[]::new));
    }

    private static List<String> answers(Outcome outcome) {
        String got = " [.] Got ";
        return outcome.out()
                .lines()
                .filter(line -> line.startsWith(got))
                .map(line -> line.substring(got.length()))
                .toList();
    }
}
