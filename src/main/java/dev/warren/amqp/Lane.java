package dev.warren.amqp;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ShutdownSignalException;
import dev.warren.amqp.BrokerException.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An ordered stream of confirmed publishes on a channel of its own, so that one route's trouble is no other's.
 *
 * <p>Any thread publishes; the publisher writes; the connection's I/O thread completes the futures, so
 * nothing that depends on one may block.
 */
public final class Lane {
    /** A timeout that never comes. */
    public static final long FOREVER = TimeUnit.DAYS.toMillis(36_500);

    private static final Logger LOG = LoggerFactory.getLogger(Lane.class);
    private static final int MOST_MESSAGES = 4_096;
    private static final long MOST_BYTES = Publisher.MOST_BYTES / 2;
    /** A body of this size fits the buffer of any socket that has nothing unconfirmed in it. */
    private static final int LONE_BYTES = 4_096;

    private final Publisher publisher;
    private final Topologies topologies;
    private final Room room = new Room(MOST_MESSAGES, MOST_BYTES);
    private final Outbox outbox;
    private @Nullable Channel channel;
    private boolean scheduled;
    private boolean watched;

    Lane(Publisher publisher, Topologies topologies) {
        this.publisher = publisher;
        this.topologies = topologies;
        this.outbox = new Outbox(publish -> topologies.mayHaveLost(publish.message, publish.writtenAt));
    }

    /**
     * Publishes a message, first waiting while too many are unconfirmed. If the connection breaks, it is sent again.
     *
     * @param mandatory whether it is a failure if no queue takes the message
     * @return a future that completes at the confirm, or fails with a {@link BrokerException}
     */
    public CompletableFuture<@Nullable Void> publish(Message message, boolean mandatory, long timeoutMillis) {
        return publish(message, mandatory, timeoutMillis, null);
    }

    /** Publishes a message, and counts it and its outcome in a route's tally. */
    public CompletableFuture<@Nullable Void> publish(
            Message message, boolean mandatory, long timeoutMillis, @Nullable Tally tally) {
        Publish publish =
                new Publish(message, mandatory, System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(timeoutMillis));
        if (tally != null) {
            publish.tally = tally;
            tally.add(Tally.Event.PUBLISHED);
        }
        try {
            Wire.check(message, publisher.frameBytes());
            admit(publish, TimeUnit.MILLISECONDS.toNanos(timeoutMillis));
        } catch (BrokerException e) {
            return CompletableFuture.failedFuture(e);
        }
        boolean first;
        boolean lone;
        synchronized (this) {
            outbox.add(publish);
            lone = !scheduled
                    && channel != null
                    && publish.size() <= LONE_BYTES
                    && publisher.room().holdsOne();
            scheduled |= lone;
            schedule();
            first = !watched;
            watched = true;
        }
        if (lone) {
            publisher.writeLone(this);
        }
        if (first) {
            publisher.watch(this);
        }
        return publish.outcome;
    }

    private void admit(Publish publish, long nanos) {
        boolean admitted = false;
        try {
            if (room.enter(publish.size(), nanos)) {
                try {
                    admitted = publisher.room().enter(publish.size(), publish.deadline - System.nanoTime());
                } finally {
                    if (!admitted) {
                        room.leave(1, publish.size());
                    }
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (!admitted) {
            throw unconfirmed(publish.message);
        }
    }

    private BrokerException unconfirmed(Message message) {
        String obstacle = publisher.obstacle();
        return new BrokerException(
                Kind.TIMEOUT,
                "The message for " + message.destination() + " was not confirmed in time"
                        + (obstacle == null ? "." : ": " + obstacle + "."));
    }

    private void schedule() {
        if (!scheduled && outbox.peek() != null) {
            scheduled = true;
            publisher.schedule(this);
        }
    }

    /** Writes up to so many publishes. The publisher makes one call at a time. */
    void write(Link link, Connection connection, int most) {
        try {
            Channel target = open(link, connection);
            List<Publish> batch = take(target, most);
            for (Publish publish : batch) {
                if (publish.rerouted) {
                    topologies.restore(publish.message);
                }
            }
            BatchingConnection.buffer(connection, () -> {
                for (Publish publish : batch) {
                    Message message = publish.message;
                    target.basicPublish(
                            message.exchange(),
                            message.routingKey(),
                            publish.mandatory,
                            message.properties(),
                            message.body());
                }
            });
        } catch (ShutdownSignalException e) {
            LOG.debug("The channel has closed, and its listener puts the batch back", e);
        } catch (IOException | RuntimeException e) {
            if (e instanceof BrokerException refusal && !refusal.mayPass()) {
                update(() -> outbox.abandon(publish -> true, message -> refusal));
            } else {
                // What reached the broker is unknown, so the numbering of confirms is too.
                Link.cut(connection);
            }
        } finally {
            synchronized (this) {
                scheduled = false;
                schedule();
            }
        }
    }

    private synchronized List<Publish> take(Channel target, int most) {
        List<Publish> batch = new ArrayList<>();
        long now = System.nanoTime();
        while (target.equals(channel) && batch.size() < most) {
            Publish next = outbox.peek();
            if (next == null) {
                break;
            }
            outbox.written();
            next.writtenAt = now;
            batch.add(next);
        }
        return batch;
    }

    private Channel open(Link link, Connection connection) throws IOException {
        synchronized (this) {
            if (channel != null) {
                return channel;
            }
        }
        Channel fresh = link.channel(connection);
        fresh.confirmSelect();
        fresh.addConfirmListener(
                (sequence, multiple) -> updateFor(fresh, () -> outbox.confirmed(sequence, multiple, true)),
                (sequence, multiple) -> updateFor(fresh, () -> outbox.confirmed(sequence, multiple, false)));
        fresh.addReturnListener(back -> updateFor(fresh, () -> {
            outbox.returned(
                    new Message(back.getExchange(), back.getRoutingKey(), back.getProperties(), back.getBody()));
            return List.of();
        }));
        Publish first;
        synchronized (this) {
            channel = fresh;
            first = outbox.peek();
        }
        fresh.addShutdownListener(signal -> updateFor(fresh, () -> closed(signal)));
        if (first != null && first.size() > LONE_BYTES) {
            // Just after an answer, the client's I/O thread takes the channel's lock. Behind a write that is stuck it
            // would never read why the broker blocks, and an answer on another channel shows that it is past that.
            Link.close(link.channel(connection));
        }
        return fresh;
    }

    private List<Publish> closed(ShutdownSignalException signal) {
        channel = null;
        return outbox.channelClosed(
                signal.isHardError() || signal.isInitiatedByApplication()
                        ? null
                        : message -> BrokerException.of("Cannot publish to " + message.destination(), signal));
    }

    /** Fails the publishes that are not worth waiting for, and says whether any are left. */
    boolean abandon(Predicate<Publish> which) {
        update(() -> outbox.abandon(which, this::unconfirmed));
        synchronized (this) {
            watched = !outbox.isEmpty();
            return watched;
        }
    }

    /** Gives back the channel if nothing is on it, and says whether it could. A later publish opens another. */
    boolean releaseChannel() {
        Channel idle;
        synchronized (this) {
            if (!outbox.isEmpty()) {
                return false;
            }
            idle = channel;
            channel = null;
            outbox.channelClosed(null);
        }
        if (idle != null) {
            Link.close(idle);
        }
        return true;
    }

    private void updateFor(Channel source, Supplier<List<Publish>> change) {
        update(() -> source.equals(channel) ? change.get() : List.of());
    }

    /** Changes the books under the lock, and tells the senders outside it. */
    private void update(Supplier<List<Publish>> change) {
        List<Publish> ended;
        synchronized (this) {
            ended = change.get();
            schedule();
        }
        if (ended.isEmpty()) {
            return;
        }
        long bytes = 0;
        for (Publish publish : ended) {
            bytes += publish.size();
        }
        publisher.room().leave(ended.size(), bytes);
        room.leave(ended.size(), bytes);
        for (Publish publish : ended) {
            if (publish.tally != null) {
                publish.tally.publishEnded(publish.failure);
            }
            if (publish.failure == null) {
                publish.outcome.complete(null);
            } else {
                publish.outcome.completeExceptionally(publish.failure);
            }
        }
    }
}
