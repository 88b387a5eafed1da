package dev.warren.bench.contenders;

/** How a job departs from one quorum queue in and one out, on RabbitMQ over loopback. */
public enum Twist {
    NONE,
    HEADERS,
    CLASSIC,
    FANOUT,
    TOPIC,
    KEYS,
    ROUTES,
    MANUAL_ACK,
    FAILING,
    DISTANT,
    EMBEDDED,
    MANY_CALLERS,
    FIBONACCI;

    /** How many routing keys the messages name in their header {@code key}. */
    public int keys() {
        return switch (this) {
            case TOPIC -> 1_000;
            case KEYS -> 10_000;
            default -> 0;
        };
    }

    public int sources() {
        return this == ROUTES ? 200 : 1;
    }

    public int sinks() {
        return this == FANOUT ? 10 : 1;
    }

    public int callers() {
        return this == MANY_CALLERS ? 64 : 1;
    }

    public boolean hasExchange() {
        return this == FANOUT || keys() > 0;
    }
}
