package dev.warren.amqp.operate;

import dev.warren.amqp.Broker;
import dev.warren.amqp.BrokerException;
import dev.warren.amqp.QueueNames;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the depths of queues, by plain AMQP, so with no management plugin. For one thread. */
public final class Census implements AutoCloseable {
    private final Session shared;
    private final Session consuming;

    /**
     * What one queue holds.
     *
     * @param messages those that are ready, so on RabbitMQ not those that a consumer holds
     */
    public record Depth(String name, long messages, int consumers) {}

    /**
     * A queue with its retry and dead queues, as far as they exist.
     *
     * @param exclusive whether the queue belongs to one connection, so that only that process can tell its depth
     */
    public record Family(
            @Nullable Depth own,
            boolean exclusive,
            List<Depth> retries,
            @Nullable Depth dead) {
        /** Whether the queue itself exists. */
        public boolean exists() {
            return own != null || exclusive;
        }

        /** Those that exist, in the order in which a failing message passes them. */
        public List<Depth> all() {
            return Stream.of(Stream.ofNullable(own), retries.stream(), Stream.ofNullable(dead))
                    .flatMap(Function.identity())
                    .toList();
        }
    }

    /** Opens no channel yet. */
    public Census(Broker broker) {
        shared = new Session(broker::openChannel);
        consuming = new Session(broker::openConsumingChannel);
    }

    /** One queue, if it exists. */
    public Optional<Depth> depth(String queue) {
        return depth(shared, queue);
    }

    /** A private queue of this process, if it exists. */
    public Optional<Depth> privateDepth(String queue) {
        return depth(consuming, queue);
    }

    private static Optional<Depth> depth(Session session, String queue) {
        // To the broker an empty name means the channel's last queue.
        return queue.isEmpty()
                ? Optional.empty()
                : session.find("queue '" + queue + "'", channel -> channel.queueDeclarePassive(queue))
                        .map(found -> new Depth(queue, found.getMessageCount(), found.getConsumerCount()));
    }

    /** A named queue and those that Warren has added for it. */
    public Family family(String queue) {
        List<Depth> retries = IntStream.iterate(1, attempt -> attempt + 1)
                .mapToObj(attempt -> depth(QueueNames.retry(queue, attempt)))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
        return withOwn(queue, false, retries, depth(QueueNames.dead(queue)).orElse(null));
    }

    /** The dead queue of a route with a private queue, which is all of it that other processes can see. */
    public Family ofSubscriber(String route) {
        return new Family(null, false, List.of(), depth(QueueNames.dead(route)).orElse(null));
    }

    /** Reads again only what was there, since RabbitMQ logs each question about a missing queue as an error. */
    public Family again(Family family) {
        List<Depth> retries = family.retries().stream()
                .flatMap(retry -> depth(retry.name()).stream())
                .toList();
        Depth dead = family.dead() == null ? null : depth(family.dead().name()).orElse(null);
        return family.own() == null
                ? new Family(null, family.exclusive(), retries, dead)
                : withOwn(family.own().name(), family.exclusive(), retries, dead);
    }

    private Family withOwn(String queue, boolean exclusive, List<Depth> retries, @Nullable Depth dead) {
        try {
            Depth own = depth(exclusive ? consuming : shared, queue).orElse(null);
            return new Family(own, exclusive && own != null, retries, dead);
        } catch (BrokerException e) {
            if (!e.isLocked()) {
                throw e;
            }
            return exclusive ? new Family(null, true, retries, dead) : withOwn(queue, true, retries, dead);
        }
    }

    @Override
    public void close() {
        try (shared) {
            consuming.close();
        }
    }
}
