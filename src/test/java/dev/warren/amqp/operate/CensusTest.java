package dev.warren.amqp.operate;

import static dev.warren.testing.BareClient.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.amqp.Broker;
import dev.warren.amqp.BrokerUrl;
import dev.warren.amqp.Dialer;
import dev.warren.amqp.Tls;
import dev.warren.amqp.operate.Census.Depth;
import dev.warren.testing.BareClient;
import dev.warren.testing.OnBothBrokers;
import dev.warren.testing.TestBroker;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

@OnBothBrokers
class CensusTest {

    @Test
    void anExclusiveQueueOfThisProcessIsCountedWithItsDeadLetters(TestBroker target, BareClient client)
            throws IOException {
        String queue = unique("mine");
        String dead = Parked.queue(client, queue);
        Parked.letters(client, dead, queue, 2);
        try (Broker broker = new Broker(Dialer.of(BrokerUrl.parse(target.url()), new Tls(null, null, "")), "test");
                Census census = new Census(broker)) {
            broker.openConsumingChannel().queueDeclare(queue, false, true, false, Map.of());

            Census.Family family = census.family(queue);
            client.publish(queue, "later");

            assertThat(family.all()).containsExactly(new Depth(queue, 0, 0), new Depth(dead, 2, 0));
            assertThat(census.again(family).all()).containsExactly(new Depth(queue, 1, 0), new Depth(dead, 2, 0));
        }
    }
}
