package dev.warren.amqp.operate;

import dev.warren.amqp.Broker;
import dev.warren.amqp.BrokerException;
import dev.warren.amqp.Futures;
import dev.warren.amqp.Lane;
import dev.warren.amqp.Message;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Publishes a run of messages in order, with their confirms overlapping, and keeps count of what was stored. The
 * lane's bound on unconfirmed messages slows the sender. One thread sends; any may read.
 */
public final class Shipment {
    static final long CONFIRM_MILLIS = 30_000;

    private final Lane lane;
    private final boolean mandatory;
    private long sent;
    private long ended;
    private long stored;
    private boolean finished;
    private @Nullable Refusal refusal;

    /** The earliest message that was not confirmed, by the number that its sender gave it. */
    public record Refusal(long number, BrokerException cause) {}

    /** @param mandatory whether it is a failure if no queue takes a message */
    public Shipment(Broker broker, boolean mandatory) {
        this.lane = broker.lane("operator publishes");
        this.mandatory = mandatory;
    }

    /** Sends a message unless one has failed or the shipment is finished, and says whether it did. Numbers must rise. */
    public boolean send(long number, Message message) {
        synchronized (this) {
            if (finished || refusal != null) {
                return false;
            }
            sent++;
        }
        Futures.onEnd(lane.publish(message, mandatory, CONFIRM_MILLIS), failure -> ended(number, failure));
        return true;
    }

    private synchronized void ended(long number, @Nullable Throwable failure) {
        if (failure == null) {
            stored++;
        } else if (refusal == null || number < refusal.number()) {
            refusal = new Refusal(number, BrokerException.of("Cannot publish", failure));
        }
        if (++ended == sent) {
            notifyAll();
        }
    }

    /** Takes no more messages, and waits until each one sent is confirmed or has failed. */
    public synchronized void finish() throws InterruptedException {
        finished = true;
        while (ended < sent) {
            wait();
        }
    }

    /** How many messages the broker has confirmed. */
    public synchronized long stored() {
        return stored;
    }

    /** The earliest failure so far. */
    public synchronized Optional<Refusal> refusal() {
        return Optional.ofNullable(refusal);
    }
}
