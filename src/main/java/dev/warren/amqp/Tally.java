package dev.warren.amqp;

import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one route has done at the broker. Any thread counts and reads, and neither waits. */
public final class Tally {
    /** A route may make its destinations from messages, so only this many of each sort are counted apart. */
    private static final int MOST_NAMES = 32;

    /** What is counted. */
    public enum Event {
        /** A publish, a call's request or a server's reply was begun. */
        PUBLISHED,
        /** The broker confirmed one of those. */
        CONFIRMED,
        /** One of those found no exchange or queue. */
        RETURNED,
        /** A delivery was done with, and acked. */
        ACKED,
        /** A failed delivery was set aside for another attempt. */
        RETRIED,
        /** A failed delivery was stored as a dead letter. */
        PARKED
    }

    private final LongAdder[] events =
            Stream.generate(LongAdder::new).limit(Event.values().length).toArray(LongAdder[]::new);
    private final Map<String, LongAdder> toExchanges = new ConcurrentHashMap<>();
    private final Map<String, LongAdder> toQueues = new ConcurrentHashMap<>();

    Tally() {}

    /** How often that has happened. */
    public long count(Event event) {
        return counter(event).sum();
    }

    /** The publishes to each named exchange. */
    public Map<String, ? extends Number> toExchanges() {
        return Collections.unmodifiableMap(toExchanges);
    }

    /** The publishes to each queue through the default exchange, without a server's replies. */
    public Map<String, ? extends Number> toQueues() {
        return Collections.unmodifiableMap(toQueues);
    }

    /** Notes where a step of the route sends a message. */
    public void addressed(Message message) {
        boolean toQueue = message.exchange().isEmpty();
        Map<String, LongAdder> counters = toQueue ? toQueues : toExchanges;
        String name = toQueue ? message.routingKey() : message.exchange();
        LongAdder counter = counters.get(name);
        if (counter != null) {
            counter.increment();
        } else if (counters.size() < MOST_NAMES) {
            counters.computeIfAbsent(name, unused -> new LongAdder()).increment();
        }
    }

    void add(Event event) {
        counter(event).increment();
    }

    void publishEnded(@Nullable BrokerException failure) {
        if (failure == null) {
            add(Event.CONFIRMED);
        } else if (failure.kind() == BrokerException.Kind.UNROUTABLE) {
            add(Event.RETURNED);
        }
    }

    @SuppressWarnings("EnumOrdinal") // the array is private, and sized by the enum
    private LongAdder counter(Event event) {
        return events[event.ordinal()];
    }
}
