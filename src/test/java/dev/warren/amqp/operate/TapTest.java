package dev.warren.amqp.operate;

import static dev.warren.testing.BareClient.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import dev.warren.amqp.Broker;
import dev.warren.amqp.BrokerUrl;
import dev.warren.amqp.Dialer;
import dev.warren.amqp.Tls;
import dev.warren.testing.BareClient;
import dev.warren.testing.OnRabbit;
import dev.warren.testing.TestBroker;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

@OnRabbit
class TapTest {

    @Test
    void aReaderThatStallsLosesTheOldestCopiesPast128MiB(TestBroker target, BareClient client) {
        String exchange = client.exchange("events", "fanout");
        CompletableFuture<Boolean> awake = new CompletableFuture<>();
        List<String> seen = new CopyOnWriteArrayList<>();
        try (Broker broker = new Broker(Dialer.of(BrokerUrl.parse(target.url()), new Tls(null, null, "")), "test")) {
            Tap tap = Tap.open(broker, exchange, List.of("#"), letter -> {
                awake.join();
                seen.add(letter.message().routingKey());
            });
            try (tap) {
                for (int i = 0; i < 20; i++) {
                    client.publish(exchange, "small", "fills the prefetch");
                }
                for (int i = 0; i < 14; i++) {
                    client.publish(exchange, "large" + i, new BasicProperties(), new byte[10 << 20]);
                }
                awake.complete(true);

                eventually().until(() -> seen.contains("large13"));
                assertThat(seen).contains("large2").doesNotContain("large0", "large1");
            }
        }
    }
}
