package dev.warren.amqp.operate;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.Envelope;
import dev.warren.amqp.KeptMessage;
import dev.warren.amqp.Message;
import dev.warren.amqp.WaitingBody;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A dead letter that has been delivered and waits to be read. The broker sends a whole handful at once, whatever its
 * bytes, so a large body waits as a {@link WaitingBody}. Made on the I/O thread, and then for one other.
 */
final class Arrival {

    private static final byte[] NONE = {};

    private final Envelope envelope;
    private final BasicProperties properties;
    private final int bytes;
    private byte[] body;
    private @Nullable WaitingBody waiting;

    /** @param wanted false for a letter that will only be held, and so needs no body */
    Arrival(Delivery delivery, boolean wanted) {
        envelope = delivery.getEnvelope();
        properties = delivery.getProperties();
        bytes = delivery.getBody().length;
        waiting = wanted && bytes >= WaitingBody.LARGE_BYTES ? WaitingBody.of(delivery.getBody()) : null;
        body = !wanted || (waiting != null && waiting.isOnDisk()) ? NONE : delivery.getBody();
    }

    Envelope envelope() {
        return envelope;
    }

    int bytes() {
        return bytes;
    }

    /** How often a quorum queue has delivered it, with this time. */
    long deliveries() {
        return message(NONE).headers().get(KeptMessage.DELIVERY_COUNT) instanceof Number count
                ? count.longValue() + 1
                : 1;
    }

    /** Gives the letter, once, and keeps nothing of its body. */
    Letter read() {
        WaitingBody waited = waiting;
        waiting = null;
        byte[] whole = Objects.requireNonNullElse(waited == null ? null : waited.take(), body);
        body = NONE;
        return new Letter(message(whole));
    }

    /** Gives up the body, if it was not read. */
    void drop() {
        if (waiting != null) {
            waiting.drop();
            waiting = null;
        }
        body = NONE;
    }

    private Message message(byte[] with) {
        return new Message(envelope.getExchange(), envelope.getRoutingKey(), properties, with);
    }
}
