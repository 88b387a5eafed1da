package dev.warren.amqp;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a route consumes, and how.
 *
 * @param queues names, or {@link Topology#PRIVATE} alone
 * @param serves whether a message with {@code reply_to} gets a reply
 */
public record Intake(
        String route,
        Topology topology,
        List<String> queues,
        Flow flow,
        Acking acking,
        boolean serves,
        OnFailure onFailure) {

    /** Who decides that a delivery is done. */
    public enum Acking {
        /** A route that ends without a failure. */
        AUTO,
        /** The route, by a step of its own. */
        MANUAL,
        /** Nobody: the delivery is acked before the route starts. */
        NONE
    }

    /** How deliveries come in. Each worker is one consumer of each queue, with that prefetch. */
    public record Flow(int workers, int prefetch, boolean exclusive, boolean noLocal, Map<String, Object> arguments) {
        /** The highest prefetch that AMQP can express. */
        public static final int MOST_PREFETCH = 65_535;
    }

    /**
     * What becomes of a failure.
     *
     * @param deliveryLimit how often the broker redelivers a message before it drops it
     */
    public record OnFailure(List<Duration> delays, @Nullable DeadLetters deadLetters, int deliveryLimit) {}

    /** The route's own place for failures. With no key, a message keeps the one it came with. */
    public record DeadLetters(String exchange, @Nullable String key) {}

    boolean isPrivate() {
        return queues.contains(Topology.PRIVATE);
    }
}
