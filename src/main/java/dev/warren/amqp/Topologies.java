package dev.warren.amqp;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps every claimed topology declared: after a reconnect, when a publish finds no route, and now and then, since
 * the broker tells nobody that a binding was deleted. Thread-safe.
 *
 * <p>Declarations have a connection of their own, because the broker answers some of them by closing it.
 */
final class Topologies {
    private static final Logger LOG = LoggerFactory.getLogger(Topologies.class);
    private static final long PATROL_MILLIS = 10_000;
    private static final long REST_NANOS = TimeUnit.SECONDS.toNanos(1);
    /** Looking for deleted topology takes at most one part in this many of the time. */
    private static final int DUTY = 50;

    private final Link declaring;
    private final Link consuming;
    private final Threads threads;
    private final Set<Claim> claims = ConcurrentHashMap.newKeySet();
    private final Set<String> said = ConcurrentHashMap.newKeySet();
    private final Map<Claim, Rest> resting = new ConcurrentHashMap<>();
    private final AtomicBoolean patrolling = new AtomicBoolean();

    /** The time just after a claim was restored, in which an unroutable message is no reason to doubt it. */
    private record Rest(long from, long nanos) {}

    Topologies(Link declaring, Link consuming, Threads threads) {
        this.declaring = declaring;
        this.consuming = consuming;
        this.threads = threads;
    }

    Link declaring() {
        return declaring;
    }

    Link consuming() {
        return consuming;
    }

    /** Only the connection that consumes an exclusive queue may touch it. */
    Declarer declarer(boolean exclusive) {
        return new Declarer(exclusive ? consuming : declaring, said);
    }

    Claim claim(String owner, Topology topology) {
        Claim claim = new Claim(this, owner, topology);
        claims.add(claim);
        if (patrolling.compareAndSet(false, true)) {
            threads.later(PATROL_MILLIS, this::patrol);
        }
        return claim;
    }

    void forget(Claim claim) {
        claims.remove(claim);
        resting.remove(claim);
    }

    boolean isClaimed(Topology.Binding binding) {
        return claims.stream().anyMatch(claim -> claim.topology().bindings().contains(binding));
    }

    void ensureAll() {
        claims.forEach(claim -> attempt(claim::ensure));
    }

    /** Whether a message may have found no route because something claimed was deleted. Never blocks. */
    boolean mayHaveLost(Message message, long writtenAt) {
        return !doubtful(message, writtenAt).isEmpty();
    }

    /** Declares again what the message's route depends on. */
    void restore(Message message) {
        for (Claim claim : doubtful(message, System.nanoTime())) {
            long start = System.nanoTime();
            attempt(claim::restore);
            long end = System.nanoTime();
            resting.put(claim, new Rest(end, Math.max(REST_NANOS, DUTY * (end - start))));
        }
    }

    private List<Claim> doubtful(Message message, long at) {
        return claims.stream()
                .filter(claim -> {
                    Rest rest = resting.get(claim);
                    return rest == null || at - rest.from() < 0 || at - rest.from() > rest.nanos();
                })
                .filter(claim -> claim.topology().routes(message))
                .toList();
    }

    private void patrol() {
        long start = System.nanoTime();
        claims.forEach(claim -> attempt(claim::restore));
        long took = declaring.isOpen() ? TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) : 0;
        threads.later(Math.min(Math.max(PATROL_MILLIS, DUTY * took), DUTY * PATROL_MILLIS), this::patrol);
    }

    /** Tries upkeep whose failure the consumer or the publish that it affects will report. */
    static void attempt(Runnable upkeep) {
        try {
            upkeep.run();
        } catch (BrokerException e) {
            LOG.debug("{}", e.getMessage());
        }
    }
}
