package dev.warren.amqp.operate;

import dev.warren.amqp.Broker;
import dev.warren.amqp.BrokerException;
import dev.warren.amqp.Intake;
import dev.warren.amqp.Subscription;
import dev.warren.amqp.Topology;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Watches an exchange through a private queue, so that it takes no message from anyone. It outlasts outages. */
public final class Tap implements AutoCloseable {
    private static final int PREFETCH = 8;
    /** A reader that stalls, such as a pager, loses the oldest copies, and does not fill the broker. */
    private static final Map<String, Object> BOUNDS = Map.of("x-max-length", 10_000L, "x-max-length-bytes", 128L << 20);

    private static final Map<String, Object> COUNT_BOUND = Map.of("x-max-length", 10_000L);

    private final Subscription subscription;

    private Tap(Subscription subscription) {
        this.subscription = subscription;
    }

    /**
     * Binds with each key, and gives the reader a copy of each message, one at a time.
     *
     * @throws IllegalArgumentException if there is no such exchange
     */
    public static Tap open(Broker broker, String exchange, List<String> keys, Consumer<Letter> reader) {
        Map<String, Object> bounds;
        try (Session session = new Session(broker::openChannel)) {
            if (session.find("exchange '" + exchange + "'", on -> on.exchangeDeclarePassive(exchange))
                    .isEmpty()) {
                throw new IllegalArgumentException(
                        "There is no exchange '" + exchange + "'. Check the name, or start a route that declares it.");
            }
            bounds = bounds(session);
        }
        Topology topology = new Topology(
                List.of(),
                List.of(new Topology.Queue(Topology.PRIVATE, false, true, false, bounds)),
                keys.stream()
                        .map(key -> new Topology.Binding(Topology.PRIVATE, exchange, key, Map.of()))
                        .toList());
        Intake intake = new Intake(
                "tap",
                topology,
                List.of(Topology.PRIVATE),
                new Intake.Flow(1, PREFETCH, false, false, Map.of()),
                Intake.Acking.AUTO,
                false,
                new Intake.OnFailure(List.of(), null, Integer.MAX_VALUE));
        Subscription subscription = broker.subscribe(intake, (delivery, turn) -> {
            try {
                reader.accept(new Letter(delivery.message()));
            } finally {
                // A request is its server's to answer, so it has not been swallowed here.
                delivery.published(delivery.message());
                delivery.release(null);
                turn.pass();
            }
        });
        subscription.open();
        subscription.resume();
        return new Tap(subscription);
    }

    /** The embedded broker refuses a bound on bytes, and AMQP has no way to ask but to try. */
    private static Map<String, Object> bounds(Session session) {
        try {
            session.ask(
                    "Cannot bound a queue",
                    on -> on.queueDelete(
                            on.queueDeclare("", false, true, true, BOUNDS).getQueue()));
            return BOUNDS;
        } catch (BrokerException refused) {
            if (refused.kind() == BrokerException.Kind.UNREACHABLE) {
                throw refused;
            }
            return COUNT_BOUND;
        }
    }

    @Override
    public void close() {
        subscription.close(Duration.ofSeconds(1));
    }
}
