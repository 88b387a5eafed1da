package dev.warren.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.GetResponse;
import com.rabbitmq.client.MessageProperties;
import dev.warren.testing.BareClient;
import dev.warren.testing.Ports;
import dev.warren.testing.TestBroker;
import dev.warren.testing.WarrenCommand;
import dev.warren.testing.WarrenProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrashTest {

    @TempDir
    private Path folder;

    @Test
    void confirmedMessagesAndTheirRulesSurviveAKill() throws IOException {
        String port = String.valueOf(Ports.free());
        WarrenCommand command = WarrenCommand.java(Main.class, "data", port).in(folder);
        try (BareClient client = new BareClient(new TestBroker("amqp://127.0.0.1:" + port, true))) {
            String kept;
            String quorum;
            String expiring;
            String exchange;
            try (WarrenProcess broker = command.start()) {
                broker.awaitOut("started");
                kept = client.queue("kept", Map.of());
                quorum = client.queue("quorum");
                exchange = client.exchange("topics", "topic");
                client.bind(kept, exchange, "a.*");
                expiring = client.queue(
                        "expiring", Map.of("x-dead-letter-exchange", exchange, "x-dead-letter-routing-key", "a.b"));
                client.publish(kept, "acked");
                assertThat(client.takeText(kept)).isEqualTo("acked");
                client.publish("", kept, expiringIn("600000"), "unacked".getBytes(UTF_8));
                client.publish("", kept, MessageProperties.BASIC, "transient".getBytes(UTF_8));
                client.publish("", quorum, MessageProperties.BASIC, "transient".getBytes(UTF_8));
                client.channel().basicGet(kept, false);
                client.publish("", expiring, expiringIn("3000"), "expired".getBytes(UTF_8));
                broker.kill();
            }
            try (WarrenProcess broker = command.start()) {
                broker.awaitOut("started");

                GetResponse unacked = client.take(kept);
                assertThat(BareClient.text(unacked)).isEqualTo("unacked");
                assertThat(unacked.getEnvelope().isRedeliver()).isTrue();
                assertThat(client.takeText(kept)).isEqualTo("expired");
                assertThat(client.takeText(quorum)).isEqualTo("transient");
            }
        }
    }

    @Test
    void itPrintsNothingKeepsToItsFolderAndOutlivesSigtermUntilClosed() {
        try (WarrenProcess broker =
                WarrenCommand.java(Main.class, "data", "0").in(folder).start()) {
            broker.awaitOut("started");
            assertThatThrownBy(() -> EmbeddedBroker.start(folder.resolve("data"), 0))
                    .hasMessageContaining("Another embedded broker");

            broker.stop();

            assertThat(broker.out().lines()).containsExactly("started", "served while stopping");
            assertThat(broker.err()).isEmpty();
            assertThat(folder.toFile().list()).containsExactly("data");
        }
    }

    private static BasicProperties expiringIn(String millis) {
        return MessageProperties.PERSISTENT_BASIC.builder().expiration(millis).build();
    }

    static final class Main {
        public static void main(String[] arguments) throws InterruptedException {
            EmbeddedBroker broker = EmbeddedBroker.start(Path.of(arguments[0]), Integer.parseInt(arguments[1]));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                try (broker;
                        BareClient client = new BareClient(TestBroker.of(broker))) {
                    String queue = client.queue("late");
                    client.publish(queue, "served while stopping");
                    System.out.println(client.takeText(queue));
                }
            }));
            System.out.println("started");
            Thread.currentThread().join();
        }
    }
}
