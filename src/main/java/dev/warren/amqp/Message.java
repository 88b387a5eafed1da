package dev.warren.amqp;

import com.rabbitmq.client.AMQP.BasicProperties;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A message as it is on the wire, with the exchange and key that route it. Nobody changes its body or headers. */
@SuppressWarnings("ArrayRecordComponent") // a body is shared, since copying it would cost more than routing it
public record Message(String exchange, String routingKey, BasicProperties properties, byte[] body) {
    /** The delivery mode of a message that the broker writes to disk. */
    public static final int PERSISTENT = 2;

    private static final String PROCESS =
            UUID.randomUUID().toString().substring(9).replace("-", "");
    private static final AtomicLong COUNT = new AtomicLong();

    /** An id that no other message has. */
    public static String newId() {
        return PROCESS + "-" + COUNT.incrementAndGet();
    }

    /** The headers, empty if there are none. */
    public Map<String, @Nullable Object> headers() {
        Map<String, @Nullable Object> headers = properties.getHeaders();
        return headers == null ? Map.of() : headers;
    }

    /** A header as text, or null if it is absent. */
    public @Nullable String header(String name) {
        Object value = headers().get(name);
        return value == null ? null : value.toString();
    }

    /** The same message for another destination. */
    public Message to(String otherExchange, String otherKey) {
        return new Message(otherExchange, otherKey, properties, body);
    }

    Message with(byte[] otherBody) {
        return new Message(exchange, routingKey, properties, otherBody);
    }

    /** Where the message goes, in words. */
    String destination() {
        return exchange.isEmpty()
                ? "queue '" + Causes.oneLine(routingKey) + "'"
                : "exchange '" + Causes.oneLine(exchange) + "' with key '" + Causes.oneLine(routingKey) + "'";
    }
}
