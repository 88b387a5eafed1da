package dev.warren.amqp.operate;

import dev.warren.amqp.Broker;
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

    /** A queue with its retry and dead queues, as far as they exist. */
    public record Family(
            @Nullable Depth own,
            List<Depth> retries,
            @Nullable Depth dead) {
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
        return new Family(
                depth(queue).orElse(null),
                retries,
                depth(QueueNames.dead(queue)).orElse(null));
    }

    /** The dead queue of a route with a private queue, which is all of it that other processes can see. */
    public Family ofSubscriber(String route) {
        return new Family(null, List.of(), depth(QueueNames.dead(route)).orElse(null));
    }

    /** Reads again only what was there, since RabbitMQ logs each question about a missing queue as an error. */
    public Family again(Family family) {
        return new Family(
                again(family.own()),
                family.retries().stream()
                        .flatMap(retry -> depth(retry.name()).stream())
                        .toList(),
                again(family.dead()));
    }

    private @Nullable Depth again(@Nullable Depth was) {
        return was == null ? null : depth(was.name()).orElse(null);
    }

    @Override
    public void close() {
        try (shared) {
            consuming.close();
        }
    }
}
