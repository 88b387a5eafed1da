package dev.warren.cli;

import static dev.warren.testing.BareClient.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.amqp.operate.Parked;
import dev.warren.testing.BareClient;
import dev.warren.testing.OnBothBrokers;
import dev.warren.testing.TestBroker;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

/** The reader of standard output has gone, as {@code head} does. */
@OnBothBrokers
class ClosedPipeTest {

    @Test
    void tapEndsQuietlyAtTheNextMessage(TestBroker broker, BareClient client) throws Exception {
        String exchange = client.exchange("events", "fanout");
        FutureTask<Outcome> tap = new FutureTask<>(() -> unread("tap", exchange, "--broker", broker.url()));
        new Thread(tap).start();

        eventually().until(() -> {
            client.publish(exchange, "", "unread");
            return tap.isDone();
        });

        assertThat(tap.get().status()).isZero();
        assertThat(tap.get().err()).startsWith("Tapping").hasLineCount(1);
    }

    @Test
    void deadListEndsQuietlyAndLeavesTheLettersInOrder(TestBroker broker, BareClient client) throws IOException {
        String queue = client.queue("orders");
        String dead = Parked.queue(client, queue);
        List<String> bodies = Parked.letters(client, dead, queue, 40);

        Outcome list = unread("dead", "list", queue, "--broker", broker.url());

        assertThat(list.status()).isZero();
        assertThat(list.err()).isEmpty();
        assertThat(client.takeTexts(dead, 40)).isEqualTo(bodies);
    }

    private static Outcome unread(String... arguments) throws IOException {
        Pipe pipe = Pipe.open();
        pipe.source().close();
        try (Pipe.SinkChannel out = pipe.sink()) {
            return Outcome.of(Channels.newWriter(out, UTF_8), arguments);
        }
    }
}
