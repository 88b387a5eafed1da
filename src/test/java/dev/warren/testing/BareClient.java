package dev.warren.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.GetResponse;
import com.rabbitmq.client.MessageProperties;
import com.rabbitmq.client.ShutdownSignalException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.jspecify.annotations.Nullable;

/**
 * The RabbitMQ client without Warren, to set a test up and to see what reached the broker. It connects when first
 * used, and again after a channel error or a restart of the broker. Calls from several threads take turns.
 */
public final class BareClient implements AutoCloseable {

    /** How long fixtures wait for something that should happen. */
    public static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("test.patience", 60));

    /** Work on the client's own channel. */
    public interface OnChannel<T> {
        T apply(Channel channel) throws Exception;
    }

    private final TestBroker broker;
    private @Nullable Connection connection;
    private @Nullable Channel shared;

    public BareClient(TestBroker broker) {
        this.broker = broker;
    }

    /** A name that no other test has, such as {@code orders-3f9a01c2}. */
    public static String unique(String prefix) {
        return prefix + "-" + UUID.randomUUID().toString().substring(0, 8);
    }

    /** Awaitility, with room for a busy machine. */
    public static ConditionFactory eventually() {
        return Awaitility.await().atMost(PATIENCE).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(25));
    }

    public static String text(GetResponse message) {
        return new String(message.getBody(), UTF_8);
    }

    /** A header as text, or null if the message lacks it. */
    public static @Nullable String header(GetResponse message, String name) {
        Map<String, Object> headers = message.getProps().getHeaders();
        return headers == null ? null : Objects.toString(headers.get(name), null);
    }

    /** Declares a durable quorum queue with a unique name, and returns the name. */
    public String queue(String prefix) {
        return queue(prefix, Map.of("x-queue-type", "quorum"));
    }

    /** Declares a durable queue with a unique name and just these arguments, and returns the name. */
    public String queue(String prefix, Map<String, Object> arguments) {
        return call(channel -> channel.queueDeclare(unique(prefix), true, false, false, arguments))
                .getQueue();
    }

    /** Declares a durable exchange with a unique name, and returns the name. */
    public String exchange(String prefix, String type) {
        String name = unique(prefix);
        call(channel -> channel.exchangeDeclare(name, type, true));
        return name;
    }

    public void bind(String queue, String exchange, String key) {
        call(channel -> channel.queueBind(queue, exchange, key));
    }

    public void deleteQueue(String queue) {
        call(channel -> channel.queueDelete(queue));
    }

    /** Publishes persistent text to a queue, and waits for the confirm. */
    public void publish(String queue, String text) {
        publish("", queue, text);
    }

    public void publish(String exchange, String key, String text) {
        publish(exchange, key, MessageProperties.PERSISTENT_TEXT_PLAIN, text.getBytes(UTF_8));
    }

    public void publish(String exchange, String key, BasicProperties properties, byte[] body) {
        call(channel -> {
            channel.basicPublish(exchange, key, properties, body);
            return confirmed(channel);
        });
    }

    /** Publishes persistent texts to a queue, in order, and waits for their confirms together. */
    public void publishAll(String queue, List<String> texts) {
        call(channel -> {
            for (String text : texts) {
                channel.basicPublish("", queue, MessageProperties.PERSISTENT_TEXT_PLAIN, text.getBytes(UTF_8));
            }
            return confirmed(channel);
        });
    }

    /** Removes the next message, if the queue exists and has one now. */
    public Optional<GetResponse> poll(String queue) {
        return unlessAbsent(channel -> channel.basicGet(queue, true));
    }

    /** Removes the next message, waiting for the queue and the message if need be. */
    public GetResponse take(String queue) {
        return eventually()
                .alias("a message in " + queue)
                .pollInSameThread()
                .until(() -> poll(queue), Optional::isPresent)
                .orElseThrow();
    }

    public String takeText(String queue) {
        return text(take(queue));
    }

    public List<String> takeTexts(String queue, int count) {
        return Stream.generate(() -> takeText(queue)).limit(count).toList();
    }

    public boolean exists(String queue) {
        return inspect(queue).isPresent();
    }

    /** Messages that are ready, so not those that a consumer holds. 0 if there is no such queue. */
    public int depth(String queue) {
        return inspect(queue).map(AMQP.Queue.DeclareOk::getMessageCount).orElse(0);
    }

    /** 0 if there is no such queue. */
    public int consumers(String queue) {
        return inspect(queue).map(AMQP.Queue.DeclareOk::getConsumerCount).orElse(0);
    }

    public void awaitDepth(String queue, int depth) {
        eventually().alias("depth of " + queue).until(() -> depth(queue), seen -> seen == depth);
    }

    public void awaitConsumers(String queue, int consumers) {
        eventually().alias("consumers of " + queue).until(() -> consumers(queue), seen -> seen == consumers);
    }

    /** A new channel for the test's own use. It closes with this client. */
    public synchronized Channel channel() {
        return Unchecked.get(() -> {
            if (connection == null || !connection.isOpen()) {
                connection = broker.connectionFactory().newConnection("test");
            }
            return connection.createChannel();
        });
    }

    /** Runs anything else on the client's own channel, which is in confirm mode. */
    public synchronized <T> T call(OnChannel<T> work) {
        return Unchecked.get(() -> {
            if (shared == null || !shared.isOpen()) {
                shared = channel();
                shared.confirmSelect();
            }
            return work.apply(shared);
        });
    }

    @Override
    public synchronized void close() {
        if (connection != null) {
            connection.abort(5000);
        }
    }

    private static boolean confirmed(Channel channel) throws Exception {
        channel.waitForConfirmsOrDie(PATIENCE.toMillis());
        return true;
    }

    private Optional<AMQP.Queue.DeclareOk> inspect(String queue) {
        return unlessAbsent(channel -> channel.queueDeclarePassive(queue));
    }

    private <T> Optional<T> unlessAbsent(OnChannel<@Nullable T> work) {
        return call(channel -> {
            try {
                return Optional.ofNullable(work.apply(channel));
            } catch (IOException e) {
                if (e.getCause() instanceof ShutdownSignalException signal
                        && signal.getReason() instanceof AMQP.Channel.Close close
                        && close.getReplyCode() == AMQP.NOT_FOUND) {
                    return Optional.empty();
                }
                // RabbitMQ lists a quorum queue a moment before it can serve it.
                if (String.valueOf(e.getCause()).contains("noproc")) {
                    return Optional.empty();
                }
                throw e;
            }
        });
    }
}
