package dev.warren.campaign;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.ShutdownSignalException;
import com.rabbitmq.client.impl.ForgivingExceptionHandler;
import dev.warren.testing.BareClient;
import dev.warren.testing.RabbitCluster;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Feeds the ledger from the results and the dead queues, with the bare client and past the proxies. A message is acked
 * only once it is written down. One thread of its own keeps the consumers alive.
 */
final class Collector implements AutoCloseable {

    private static final String RESULTS = "done";
    private static final List<String> QUEUES = List.of(RESULTS, "orders.dead", "tasks.dead", "calls.dead");

    private final RabbitCluster cluster;
    private final Ledger ledger;
    private final Map<String, Channel> channels = new ConcurrentHashMap<>();
    private final ScheduledExecutorService upkeep = Executors.newSingleThreadScheduledExecutor();
    private volatile @Nullable Connection connection;

    Collector(RabbitCluster cluster, Ledger ledger) {
        this.cluster = cluster;
        this.ledger = ledger;
        try (BareClient client = cluster.any().client()) {
            client.call(channel -> channel.queueDeclare(
                    RESULTS, true, false, false, Map.of("x-queue-type", "quorum", "x-delivery-limit", -1)));
        }
        upkeep.scheduleWithFixedDelay(() -> QUEUES.forEach(this::keepConsuming), 0, 500, TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        upkeep.shutdownNow();
        Connection last = connection;
        if (last != null) {
            last.abort(1000);
        }
    }

    private void keepConsuming(String queue) {
        if (channels.containsKey(queue) && channels.get(queue).isOpen()) {
            return;
        }
        try {
            Channel channel = connection().createChannel();
            channel.basicQos(2000);
            channel.basicConsume(
                    queue, (tag, delivery) -> record(queue, channel, delivery), tag -> channels.remove(queue));
            channels.put(queue, channel);
        } catch (IOException | TimeoutException | ShutdownSignalException notNow) {
            // The node is away, or nothing has been parked there yet.
        }
    }

    private void record(String queue, Channel channel, Delivery delivery) throws IOException {
        String body = new String(delivery.getBody(), UTF_8);
        String id = delivery.getProperties().getMessageId();
        if (queue.equals(RESULTS)) {
            ledger.delivered(body, id);
        } else {
            ledger.parked(body, id);
        }
        long tag = delivery.getEnvelope().getDeliveryTag();
        boolean due = !queue.equals(RESULTS) || tag % 100 == 0;
        if (due && channel.isOpen()) {
            channel.basicAck(tag, true);
        }
    }

    private Connection connection() throws IOException, TimeoutException {
        Connection current = connection;
        if (current == null || !current.isOpen()) {
            ConnectionFactory factory = cluster.any().broker().connectionFactory();
            factory.setChannelRpcTimeout(20_000);
            factory.setExceptionHandler(new ForgivingExceptionHandler() {
                @Override
                protected void log(String message, Throwable failure) {
                    // Broken connections are what the campaign is about.
                }
            });
            current = factory.newConnection("ledger");
            connection = current;
        }
        return current;
    }
}
