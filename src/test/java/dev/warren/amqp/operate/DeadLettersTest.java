package dev.warren.amqp.operate;

import static dev.warren.testing.BareClient.eventually;
import static dev.warren.testing.BareClient.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.GetResponse;
import dev.warren.amqp.Broker;
import dev.warren.amqp.BrokerUrl;
import dev.warren.amqp.Dialer;
import dev.warren.amqp.Tls;
import dev.warren.amqp.operate.DeadLetters.Outcome;
import dev.warren.amqp.operate.DeadLetters.Selection;
import dev.warren.testing.BareClient;
import dev.warren.testing.OnBothBrokers;
import dev.warren.testing.TestBroker;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@OnBothBrokers
class DeadLettersTest {
    private final TestBroker target;
    private final BareClient client;
    private final Broker broker;
    private final String home;

    DeadLettersTest(TestBroker target, BareClient client) {
        this.target = target;
        this.client = client;
        this.broker = connect();
        this.home = client.queue("orders");
    }

    private Broker connect() {
        return new Broker(Dialer.of(BrokerUrl.parse(target.url()), new Tls(null, null, "")), "test");
    }

    @AfterEach
    void disconnect() {
        broker.close();
    }

    @Test
    void fiftyListingsLoseAndReorderNone() throws Exception {
        String dead = Parked.queue(client, home);
        List<String> bodies = Parked.letters(client, dead, home, 60);

        for (int i = 0; i < 50; i++) {
            int some = i % 2 == 0 ? 60 : 1 + i;
            assertThat(list(broker, dead, some)).isEqualTo(bodies.subList(0, some));
        }

        assertThat(client.takeTexts(dead, 60)).isEqualTo(bodies);
        assertThat(client.exists(dead + ".lock")).isFalse();
    }

    @Test
    void listingOutlastsTheDeliveryLimitOfAQueueThatSomeoneElseDeclared() throws Exception {
        String dead = Parked.queue(client, home, Map.of("x-queue-type", "quorum"));
        List<String> bodies = Parked.letters(client, dead, home, 12);

        for (int i = 0; i < 50; i++) {
            assertThat(list(broker, dead, 5)).isEqualTo(bodies.subList(0, 5));
        }

        List<Letter> letters = new ArrayList<>();
        letters(broker, dead).list(Selection.ALL, letters::add);
        assertThat(letters).map(letter -> letter.text().orElseThrow()).isEqualTo(bodies);
        assertThat(letters.get(0).describe())
                .containsEntry("cause", "It broke")
                .containsEntry("routingKey", "first.key")
                .containsEntry("headers", Map.of("customer", "7"));
    }

    @Test
    void aReaderWaitsForAnotherProcessThatIsReading() throws Exception {
        String dead = Parked.queue(client, home);
        List<String> bodies = Parked.letters(client, dead, home, 5);

        assertThat(afterAnotherReader(dead, () -> list(broker, dead, 5))).isEqualTo(bodies);
        assertThat(afterAnotherReader(dead, letters(broker, dead)::depth)).isEqualTo(5);
    }

    /** Starts the work while another connection holds the lock and a letter, and lets go once the work waits. */
    private <T> T afterAnotherReader(String dead, Callable<T> work) throws Exception {
        Channel other = client.channel();
        other.queueDeclare(dead + ".lock", false, true, false, Map.of());
        other.basicGet(dead, false);
        FutureTask<T> result = new FutureTask<>(work);
        Thread reader = new Thread(result);
        reader.start();
        eventually()
                .until(() -> result.isDone()
                        || Stream.of(reader.getStackTrace())
                                .anyMatch(frame -> frame.getMethodName().startsWith("sleep")));
        other.close();
        client.awaitDepth(dead, 5);
        client.deleteQueue(dead + ".lock");
        return result.get();
    }

    @Test
    void replayGoesToTheQueueAndNotThroughTheExchangeAndLeavesTheOthersInOrder() throws Exception {
        String dead = Parked.queue(client, home);
        String bystander = client.queue("bystander");
        client.bind(bystander, "amq.fanout", "");
        Parked.letters(client, dead, home, 6);

        assertThat(letters(broker, dead)
                        .replay(new Selection(9, letter -> letter.id().equals("m3")), null))
                .isEqualTo(new Outcome(1, 0, null));
        assertThat(letters(broker, dead).replay(Selection.first(2), null).removed())
                .isEqualTo(2);

        GetResponse replayed = client.take(home);
        assertThat(replayed.getProps().getMessageId()).isEqualTo("m3");
        assertThat(replayed.getProps().getHeaders())
                .containsKey("customer")
                .doesNotContainKeys("warren-cause", "warren-attempts");
        assertThat(client.takeTexts(home, 2)).containsExactly("0", "1");
        assertThat(list(broker, dead, 9)).containsExactly("2", "4", "5");
        assertThat(client.depth(bystander)).isZero();
        client.deleteQueue(bystander);
    }

    @Test
    void replayEndsEvenIfEachMessageComesStraightBack() throws Exception {
        String dead = Parked.queue(client, home);
        List<String> bodies = Parked.letters(client, dead, dead, 100);

        assertThat(letters(broker, dead).replay(Selection.ALL, null).removed()).isEqualTo(100);

        assertThat(list(broker, dead, 999)).isEqualTo(bodies);
    }

    @Test
    void aLetterStaysIfItHasNowhereToGo() throws Exception {
        String dead = Parked.queue(client, home);
        List<String> bodies = Parked.letters(client, dead, null, 40);

        assertThat(letters(broker, dead).replay(Selection.ALL, null)).isEqualTo(new Outcome(0, 40, null));
        Outcome refused = letters(broker, dead).replay(Selection.ALL, unique("missing"));

        assertThat(refused.removed()).isZero();
        assertThat(refused.failure()).hasMessageContaining("does not exist");
        assertThat(letters(broker, dead).replay(Selection.ALL, home).removed()).isEqualTo(40);
        assertThat(client.takeTexts(home, 40)).isEqualTo(bodies);
    }

    @Test
    void purgeTakesOnlyWhatIsSelected() throws Exception {
        String dead = Parked.queue(client, home);
        Parked.letters(client, dead, home, 300);

        assertThat(letters(broker, dead).purge(Selection.first(297)).removed()).isEqualTo(297);
        assertThat(letters(broker, dead)
                        .purge(new Selection(9, letter -> letter.id().equals("m298")))
                        .removed())
                .isEqualTo(1);
        assertThat(list(broker, dead, 9)).containsExactly("297", "299");
        assertThat(letters(broker, dead).purge(Selection.ALL).removed()).isEqualTo(2);
        client.awaitDepth(dead, 0);
    }

    @Test
    void aFingerprintFindsItsLetterAmongOthersThatDifferOnlyInAHeader() throws Exception {
        String dead = Parked.queue(client, home);
        for (String order : List.of("first", "second")) {
            BasicProperties properties = new BasicProperties.Builder()
                    .headers(Map.of("order", order))
                    .build();
            client.publish("", dead, properties, new byte[0]);
        }
        List<Letter> seen = new ArrayList<>();
        letters(broker, dead).list(Selection.ALL, seen::add);
        String second = seen.get(1).fingerprint();

        letters(broker, dead)
                .purge(new Selection(1, letter -> letter.fingerprint().equals(second)));

        seen.clear();
        letters(broker, dead).list(Selection.ALL, seen::add);
        assertThat(seen).map(Letter::headers).containsExactly(Map.of("order", "first"));
    }

    private static DeadLetters letters(Broker broker, String dead) {
        return new DeadLetters(broker, dead, OptionalInt.empty(), () -> false);
    }

    private static List<String> list(Broker broker, String dead, int first) throws InterruptedException {
        List<String> bodies = new ArrayList<>();
        letters(broker, dead)
                .list(Selection.first(first), letter -> bodies.add(letter.text().orElseThrow()));
        return bodies;
    }
}
