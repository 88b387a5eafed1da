package dev.warren.cli;

import static dev.warren.cli.Classroom.awaitExactly;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.testing.BareClient;
import dev.warren.testing.OnRabbit;
import dev.warren.testing.RabbitNode;
import dev.warren.testing.TestBroker;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The lessons about how RabbitMQ itself dispatches, declares and restarts. */
class RabbitLessonsTest {
    @Test
    @OnRabbit
    void twoWorkersGetTasksInTurn(TestBroker broker, BareClient client) throws Exception {
        try (Classroom room = new Classroom(broker.url())) {
            List<String> first = room.start(Scenario.WORK, "worker", Map.of("work.prefetch", "10"));
            List<String> second = room.start(Scenario.WORK, "worker", Map.of("work.prefetch", "10"));

            client.publishAll(room.setting("work.queue"), List.of("1", "2", "3", "4"));

            awaitExactly(first, "[x] Received 1", "[x] Done", "[x] Received 3", "[x] Done");
            awaitExactly(second, "[x] Received 2", "[x] Done", "[x] Received 4", "[x] Done");
        }
    }

    @Test
    @OnRabbit
    void aLargerPrefetchHoldsMoreTasks(TestBroker broker, BareClient client) throws Exception {
        try (Classroom room = new Classroom(broker.url())) {
            room.startSlowWorker(Map.of("work.prefetch", "3"));

            client.publishAll(room.setting("work.queue"), List.of("1", "2", "3", "4", "5"));

            client.awaitDepth(room.setting("work.queue"), 2);
        }
    }

    @Test
    @OnRabbit
    void aQueueOfAnotherDurabilityIsAdoptedAndThatIsSaidOnce(TestBroker broker, BareClient client) {
        String durable = client.queue("durable", Map.of("x-queue-type", "classic"));

        Outcome sent = Outcome.of(
                "send", "--broker", broker.url(), "-p", "hello.queue=" + durable, "-p", "queues.type=classic");

        assertThat(sent.out().lines()).containsExactly(" [x] Sent 'Hello World!'");
        assertThat(sent.err().lines()).singleElement().asString().contains(durable, "durable");
        assertThat(client.takeText(durable)).isEqualTo("Hello World!");
    }

    @Test
    void onlyAPersistentMessageInADurableQueueSurvivesARestart() {
        try (RabbitNode node = RabbitNode.start("deprecated_features.permit.transient_nonexcl_queues = true");
                BareClient client = node.client()) {
            send(node, "new-task", "kept");
            send(node, "send", "-p", "queues.type=classic");
            send(
                    node,
                    "new-task",
                    "transient",
                    "-p",
                    "queues.type=classic",
                    "-p",
                    "work.queue=classic",
                    "-p",
                    "work.delivery-mode=NON_PERSISTENT");
            send(node, "new-task", "persistent", "-p", "queues.type=classic", "-p", "work.queue=classic");
            // The older tutorials' own declarations, which fail with 406 unless Warren's were the same.
            assertThat(client.call(channel -> channel.queueDeclare("hello", false, false, false, null))
                            .getMessageCount())
                    .isEqualTo(1);
            assertThat(client.call(channel -> channel.queueDeclare("classic", true, false, false, null))
                            .getMessageCount())
                    .isEqualTo(2);

            node.restart();

            assertThat(client.takeText("task_queue")).isEqualTo("kept");
            assertThat(client.takeText("classic")).isEqualTo("persistent");
            assertThat(client.depth("classic")).isZero();
            assertThat(client.exists("hello")).isFalse();
        }
    }

    private static void send(RabbitNode node, String... command) {
        Outcome sent = Outcome.of(Stream.concat(Stream.of(command), Stream.of("--broker", node.url()))
                .toArray(String[]::new));
        assertThat(sent.status()).as(sent.err()).isZero();
    }
}
