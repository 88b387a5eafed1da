package dev.warren.amqp;

import java.util.concurrent.ThreadLocalRandom;

/** Waits that double from 50 ms to 5 s, with jitter. Its owner serialises the calls. */
final class Backoff {
    private static final long FIRST_MILLIS = 50;
    private static final long LAST_MILLIS = 5_000;

    private long ceiling = FIRST_MILLIS;

    long nextMillis() {
        long wait = ThreadLocalRandom.current().nextLong(ceiling / 2, ceiling);
        ceiling = Math.min(ceiling * 2, LAST_MILLIS);
        return wait;
    }

    void reset() {
        ceiling = FIRST_MILLIS;
    }
}
