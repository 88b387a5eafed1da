package dev.warren.cli;

import static dev.warren.testing.WarrenCommand.warren;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.testing.Ports;
import dev.warren.testing.WarrenProcess;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The receivers as processes, on a {@code warren broker} process. */
class ProgramsIT {
    private static final int PORT = Ports.free();
    private static final String WAITING = " [*] Waiting for messages. To exit press CTRL+C";

    private static WarrenProcess broker;

    private final Classroom room = new Classroom("amqp://127.0.0.1:" + PORT);

    @BeforeAll
    static void startBroker(@TempDir Path folder) {
        broker = warren("broker")
                .property("warren.embedded.port", PORT)
                .in(folder)
                .start();
        broker.awaitErr("amqp://127.0.0.1:" + PORT);
    }

    @AfterAll
    static void stopBroker() {
        broker.stop();
        assertThat(broker.err().lines()).hasSize(1);
    }

    @Test
    void aKilledWorkersTaskGoesToTheNextWorker() {
        killAWorkerMidTask();

        try (WarrenProcess next = start("worker", "--dsl", "java")) {
            next.awaitOut("Done");

            assertThat(next.out().lines()).containsExactly(WAITING, " [x] Received Five.....", " [x] Done");
        }
    }

    @Test
    void withAcksOffAKilledWorkersTaskIsLost() throws Exception {
        killAWorkerMidTask("-p", "work.ack=NONE");
        room.run("new-task", "next");

        try (Classroom sameRoom = room) {
            Classroom.awaitExactly(sameRoom.start(Scenario.WORK, "worker", Map.of()), "[x] Received next", "[x] Done");
        }
    }

    @Test
    void textStaysTextWhateverTheLocale() {
        String text = "你好 ${exchangeId} {{hello.queue}} %s";
        assertThat(room.run("send", "@pom.xml", text).out().lines())
                .containsExactly(" [x] Sent '@pom.xml " + text + "'");

        try (WarrenProcess receive =
                warren("receive").with(room.options()).env("LC_ALL", "C").start()) {
            receive.awaitOut("Received");
            receive.stop();

            assertThat(receive.out().lines()).containsExactly(WAITING, " [x] Received @pom.xml " + text);
            assertThat(receive.err()).isEmpty();
        }
    }

    @Test
    void keysAreNeverPartOfAUri() {
        String[] keys = {"a&queues=b", "{{hello.queue}}", "${body}", "RAW(x)", "#bean:x", "a+b c%20?"};

        try (WarrenProcess receive =
                warren("receive-logs-direct").with(keys).with(room.options()).start()) {
            receive.awaitOut("Waiting for logs");
            for (String key : keys) {
                room.run("emit-log-direct", key, "log");
            }

            assertThat(receive.awaitOut(":log", keys.length))
                    .containsExactlyElementsOf(
                            Stream.of(keys).map(key -> " [x] " + key + ":log").toList());
        }
    }

    private void killAWorkerMidTask(String... options) {
        room.run("new-task", "Five.....");
        try (WarrenProcess worker =
                warren("worker").with(options).with(room.options()).start()) {
            worker.awaitOut("Received");
            worker.kill();
            assertThat(worker.out()).doesNotContain("Done");
        }
    }

    private WarrenProcess start(String... command) {
        return warren(command).with(room.options()).start();
    }
}
