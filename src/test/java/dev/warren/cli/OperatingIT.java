package dev.warren.cli;

import static dev.warren.testing.BareClient.eventually;
import static dev.warren.testing.WarrenCommand.warren;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.GetResponse;
import dev.warren.amqp.operate.Parked;
import dev.warren.testing.BareClient;
import dev.warren.testing.OnBothBrokers;
import dev.warren.testing.TcpProxy;
import dev.warren.testing.TestBroker;
import dev.warren.testing.Tether;
import dev.warren.testing.WarrenCommand;
import dev.warren.testing.WarrenProcess;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.camel.util.json.JsonObject;
import org.apache.camel.util.json.Jsoner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands for operating, as real processes. */
@OnBothBrokers
class OperatingIT {
    private static final String ESCAPE = "\u001b[2J";

    private final TestBroker broker;
    private final BareClient client;
    private final String queue;

    @TempDir
    Path folder;

    OperatingIT(TestBroker broker, BareClient client) {
        this.broker = broker;
        this.client = client;
        this.queue = client.queue("orders");
    }

    private WarrenCommand command(String... arguments) {
        return warren(arguments).broker(broker.url()).in(folder);
    }

    @Test
    void publishSendsWordsAFileOrLines() throws IOException {
        byte[] large = new byte[10 << 20];
        new Random(1).nextBytes(large);
        Files.write(folder.resolve("large.bin"), large);

        assertThat(command("publish", "--queue", queue, "-H", "who=a=b", "two", "words")
                        .run()
                        .out())
                .isEqualToIgnoringNewLines("Stored 1 message.");
        assertThat(command("publish", "--queue", queue, "--file", "large.bin")
                        .run()
                        .exitStatus())
                .isZero();
        try (WarrenProcess lines = command("publish", "--queue", queue).start().input("\uFEFFone\r\n\r\n你好\r\n")) {
            assertThat(lines.exitStatus()).isZero();
            assertThat(lines.out()).contains("Stored 2 messages.");
        }

        GetResponse words = client.take(queue);
        assertThat(BareClient.text(words)).isEqualTo("two words");
        assertThat(BareClient.header(words, "who")).isEqualTo("a=b");
        assertThat(words.getProps().getDeliveryMode()).isEqualTo(2);
        assertThat(client.take(queue).getBody()).isEqualTo(large);
        assertThat(client.takeTexts(queue, 2)).containsExactly("one", "你好");
    }

    @Test
    void aFailedPublishSaysHowManyWereStoredWithoutWaitingForTheInputToEnd() throws IOException {
        try (WarrenProcess publish = command("publish", "--queue", queue).start()) {
            type(publish, "a\nb\n");
            client.awaitDepth(queue, 2);
            client.deleteQueue(queue);
            type(publish, "c\n");

            assertThat(publish.exitStatus()).isEqualTo(1);
            assertThat(publish.err())
                    .contains("Line 3: ", "does not exist", "Stored 2 messages")
                    .hasLineCount(2);
        }
    }

    @Test
    void aSignalEndsAPublishThatWaitsForInput() throws IOException {
        try (WarrenProcess publish = command("publish", "--queue", queue).start()) {
            type(publish, "a\n");
            client.awaitDepth(queue, 1);

            assertThat(publish.stop()).isNotZero();
            assertThat(publish.err()).contains("Stored 1 message.");
        }
    }

    @Test
    void aSignalEndsTheWaitForABrokerThatIsAway() {
        try (TcpProxy proxy = TcpProxy.to(broker)) {
            proxy.dropPast(8_000);
            try (WarrenProcess publish = warren("publish", "--queue", queue, "x".repeat(9_000))
                    .broker(proxy.url())
                    .start()) {
                eventually().until(proxy::hasDropped);
                proxy.refuse();
                publish.sigterm();

                // Sooner than the confirm would time out.
                assertThat(publish.exitStatus(Duration.ofSeconds(20))).isNotZero();
                assertThat(publish.err()).contains("Stored 0 messages. What was not confirmed may be there too.");
            }
        }
    }

    private static void type(WarrenProcess process, String text) throws IOException {
        process.stdin().write(text.getBytes(StandardCharsets.UTF_8));
        process.stdin().flush();
    }

    @Test
    void whatIsMissingIsNamed() {
        for (WarrenCommand command : List.of(
                command("publish", "--exchange", "nowhere", "x"),
                command("tap", "nowhere"),
                command("queues", "nowhere"),
                command("dead", "list", "nowhere"))) {
            WarrenProcess failed = command.run();

            assertThat(failed.exitStatus()).isEqualTo(1);
            assertThat(failed.err()).contains("'nowhere'").doesNotContain("Exception");
            assertThat(failed.err().lines()).hasSizeLessThanOrEqualTo(2);
        }
        assertThat(command("publish", "--queue", queue, "--file", ".").run().err())
                .startsWith("Cannot read .: ")
                .doesNotContain("Exception");
    }

    @Test
    void tapShowsCopiesSafelyAndTakesNothing() {
        String exchange = client.exchange("events", "topic");
        client.bind(queue, exchange, "#");
        try (WarrenProcess tap =
                command("tap", exchange, "a.*", "", "--first", "3").start()) {
            tap.awaitErr("Tapping");
            client.publish(exchange, "b.unwanted", "no");
            client.publish(exchange, "", "no key");
            client.publish(exchange, "a." + ESCAPE, "two\nlines" + ESCAPE);
            client.publish(
                    exchange,
                    "a.bytes",
                    new BasicProperties.Builder().replyTo("caller").build(),
                    new byte[10 << 20]);

            assertThat(tap.exitStatus()).isZero();
            assertThat(tap.out())
                    .hasLineCount(3)
                    .startsWith("no key")
                    .hasSizeLessThan(2_000)
                    .contains("a.\\x1b[2J: two\\nlines\\x1b[2J", "(10485760 bytes) 00 00");
            assertThat(tap.err()).hasLineCount(1);
        }
        client.awaitDepth(queue, 4);
    }

    @Test
    void queuesShowsTheRoutesQueuesWithTheirRetryAndDeadQueues() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("routes")).resolve("a.yaml"), """
                - from:
                    uri: spring-rabbitmq:default?queues=%1$s
                    steps:
                      - to: spring-rabbitmq:default?queues=%1$s-next
                      - to: spring-rabbitmq:default?routingKey=%1$s-owned
                """.formatted(queue));
        client.publishAll(queue, List.of("a", "b", "c"));
        client.call(channel -> channel.queueDeclare(queue + ".retry.1", true, false, false, Map.of()));
        Parked.letters(client, Parked.queue(client, queue), queue, 2);
        client.call(channel -> channel.queueDeclare(queue + "-owned", false, true, false, Map.of()));
        Parked.queue(client, queue + "-owned");

        assertThat(command("queues")
                        .run()
                        .out()
                        .lines()
                        .map(line -> line.strip().replaceAll(" +", " ")))
                .containsExactly(
                        "MESSAGES CONSUMERS QUEUE",
                        "3 0 " + queue,
                        "0 0 " + queue + ".retry.1",
                        "2 0 " + queue + ".dead",
                        "- - " + queue + "-next (does not exist)",
                        "- - " + queue + "-owned (exclusive to its owner)",
                        "0 0 " + queue + "-owned.dead");
        assertThat(command("queues", queue, "--json").run().out().lines().findFirst())
                .contains("{\"name\":\"" + queue + "\",\"exists\":true,\"messages\":3,\"consumers\":0}");
        assertThat(client.exists(queue + "-next")).isFalse();
    }

    @Test
    void deadLettersAreListedSafelyAndPurgedOnlyAfterAYes() throws Exception {
        String dead = Parked.queue(client, queue);
        client.publish(
                "", dead, Parked.properties("id" + ESCAPE, queue), ("text" + ESCAPE).getBytes(StandardCharsets.UTF_8));
        client.publish("", dead, Parked.properties("bytes", queue), new byte[] {-1, 0});

        assertThat(command("dead", "list", queue).run().out())
                .contains("It broke", "4 attempts", "customer=7", "text\\x1b[2J", "(2 bytes) ff 00")
                .doesNotContain("\u001b");
        List<String> json =
                command("dead", "list", dead, "--json").run().out().lines().toList();
        assertThat(json).noneMatch(line -> line.contains("\u001b"));
        assertThat((JsonObject) Jsoner.deserialize(json.get(0))).containsEntry("body", "text" + ESCAPE);
        assertThat((JsonObject) Jsoner.deserialize(json.get(1))).containsEntry("bodyBase64", "/wA=");

        assertThat(command("dead", "purge", queue).run().err()).contains("Delete 2 dead letters", "Nothing was purged");
        try (WarrenProcess purge = command("dead", "purge", queue).start()) {
            purge.awaitErr("[y/N]");
            client.publish("", dead, Parked.properties("later", queue), "later".getBytes(StandardCharsets.UTF_8));
            assertThat(purge.input("y\n").exitStatus()).isZero();
        }
        WarrenProcess replay = command("dead", "replay", queue, "--id", "later", "--id", "bytes")
                .run();
        assertThat(replay.out()).contains("Replayed 1 dead letter");
        assertThat(replay.err()).contains("no dead letter with the id bytes");
        assertThat(client.takeText(queue)).isEqualTo("later");
    }

    @Test
    void aSignalEndsAListWhoseReaderHasStalled() throws Exception {
        String dead = Parked.queue(client, queue);
        client.publish("", dead, Parked.properties("wider than a pipe", queue), new byte[2 << 20]);
        Process list = Tether.start(new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Warren.class.getName(),
                        "dead",
                        "list",
                        queue,
                        "--json",
                        "--broker",
                        broker.url())
                .directory(folder.toFile()));
        try {
            eventually().until(() -> list.getInputStream().available() > 8_000);

            list.toHandle().destroy();

            eventually().until(() -> !list.isAlive());
            client.awaitDepth(dead, 1);
        } finally {
            list.destroyForcibly();
        }
    }

    @Test
    void aReplayThatIsKilledOrCutOffLosesNothing() {
        String dead = Parked.queue(client, queue);
        List<String> bodies = Parked.letters(client, dead, queue, 300);
        try (TcpProxy proxy = TcpProxy.to(broker);
                WarrenProcess killed = replayUntilCopiesAreLost(proxy)) {
            killed.kill();
        }
        assertThat(client.depth(queue)).isBetween(1, 299);
        try (TcpProxy proxy = TcpProxy.to(broker);
                WarrenProcess cut = replayUntilCopiesAreLost(proxy)) {
            proxy.refuse();

            // Sooner than a confirm would time out.
            assertThat(cut.exitStatus(Duration.ofSeconds(20))).isEqualTo(1);
            assertThat(cut.err()).containsPattern("Replayed \\d+ dead letters").doesNotContain("\tat ");
        }

        // The broker takes back the letters of a lost connection in its own time.
        Set<String> arrived = new HashSet<>();
        eventually().pollInSameThread().untilAsserted(() -> {
            assertThat(command("dead", "replay", queue).run().exitStatus()).isZero();
            arrived.addAll(client.takeTexts(queue, client.depth(queue)));
            assertThat(arrived).containsAll(bodies);
        });
        assertThat(client.depth(dead)).isZero();
    }

    /** Only the connection that publishes sends so much. It then waits for confirms, while acks could still pass. */
    private WarrenProcess replayUntilCopiesAreLost(TcpProxy proxy) {
        proxy.dropPast(8_000);
        WarrenProcess replay =
                warren("dead", "replay", queue).broker(proxy.url()).start();
        eventually().until(proxy::hasDropped);
        return replay;
    }
}
