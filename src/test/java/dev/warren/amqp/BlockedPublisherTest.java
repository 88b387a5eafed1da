package dev.warren.amqp;

import static dev.warren.testing.BareClient.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import dev.warren.testing.RabbitNode;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

class BlockedPublisherTest {
    /** The race is between two threads of the client, at a channel's first publish, so it needs many tries. */
    private static final int CONNECTIONS = 100;

    @Test
    void theBrokersReasonIsHeardWhileALargeFirstMessageIsStuckInTheSocket() {
        Message large = new Message("", "nowhere", new BasicProperties(), new byte[15_000_000]);
        ExecutorService closing = Executors.newCachedThreadPool();
        try (RabbitNode node = RabbitNode.start()) {
            node.memoryAlarm(true);
            for (int connection = 0; connection < CONNECTIONS; connection++) {
                Broker broker = new Broker(Dialer.of(BrokerUrl.parse(node.url()), new Tls(null, null, "")), "test");
                try {
                    var confirm = broker.lane("route").publish(large, false, Lane.FOREVER);

                    eventually()
                            .pollDelay(Duration.ZERO)
                            .pollInterval(Duration.ofMillis(5))
                            .untilAsserted(() -> assertThat(broker.blockedBy()).contains("low on memory"));
                    assertThat(confirm).isNotDone();
                } finally {
                    closing.execute(broker::close);
                }
            }
        } finally {
            closing.shutdown();
        }
    }
}
