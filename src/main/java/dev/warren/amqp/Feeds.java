package dev.warren.amqp;

import dev.warren.amqp.BrokerException.Kind;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The feeds that a route should have, and has: one for each queue and worker, and one for each retry queue that
 * exists. Its subscription serialises the calls that wait for the broker; the others are for any thread.
 */
final class Feeds {
    /** Retry queues up to this attempt are looked for at the start, even if there are fewer delays now. */
    private static final int USUAL_RETRIES = 3;
    /** How much longer than its delay a message from a retry queue may stay unacked. */
    private static final Duration RETRY_WORK = Duration.ofHours(12);

    /** How long a process may go unnoticed that came, left a retry and went between two patrols. */
    private static final Duration LOOK_AGAIN = Duration.ofMinutes(10);

    private final Broker broker;
    private final Claim claim;
    private final Feed.Listener listener;
    private final Map<Slot, Feed> feeds = new ConcurrentHashMap<>();
    private final Set<Slot> retryQueues = ConcurrentHashMap.newKeySet();
    private final Map<String, Look> looks = new HashMap<>();

    /** A worker's place at a queue or, after a failed attempt, the one place at that attempt's retry queue. */
    private record Slot(String queue, int worker, int failedAttempt) {}

    /** A search for a queue's retry queues: when, and how many consumers the queue had. */
    private record Look(int consumers, long at) {
        boolean mayDifferFrom(@Nullable Look last) {
            return last == null || last.consumers != consumers || at - last.at > LOOK_AGAIN.toNanos();
        }
    }

    Feeds(Broker broker, Claim claim, Feed.Listener listener) {
        this.broker = broker;
        this.claim = claim;
        this.listener = listener;
    }

    /** Declares the topology and opens the missing feeds of the route's own queues. */
    void open(Intake intake) {
        if (areOpen(intake)) {
            claim.ensure();
            return;
        }
        looks.clear();
        claim.restore();
        for (String queue : intake.queues()) {
            for (int worker = 0; worker < intake.flow().workers(); worker++) {
                open(new Slot(queue, worker, 0), new Feed.Source(queue, claim.resolve(queue), 1, intake.flow()));
            }
        }
    }

    /** Opens the missing feeds of the retry queues that are known to exist. */
    void openRetries(Intake intake) {
        Intake.Flow own = intake.flow();
        Duration longest =
                intake.onFailure().delays().stream().max(Duration::compareTo).orElse(Duration.ZERO);
        Intake.Flow flow = new Intake.Flow(
                1,
                Math.min(own.prefetch() * own.workers(), Intake.Flow.MOST_PREFETCH),
                false,
                false,
                new HashMap<>(
                        Map.of("x-consumer-timeout", longest.plus(RETRY_WORK).toMillis())));
        for (Slot slot : List.copyOf(retryQueues)) {
            String name = QueueNames.retry(slot.queue(), slot.failedAttempt());
            try {
                open(slot, new Feed.Source(slot.queue(), name, slot.failedAttempt() + 1, flow));
            } catch (BrokerException e) {
                if (e.kind() != Kind.UNROUTABLE) {
                    throw e;
                }
                retryQueues.remove(slot);
            }
        }
    }

    private void open(Slot slot, Feed.Source source) {
        Feed old = feeds.get(slot);
        if (old != null) {
            if (old.isOpen()) {
                return;
            }
            feeds.remove(slot);
            old.close();
        }
        Link link = broker.topologies().consuming();
        Feed feed = new Feed(source, link.channel(link.connection()), broker.threads(), listener);
        feeds.put(slot, feed);
        feed.open();
    }

    /** Notes a retry queue, and says whether it is news. */
    boolean knowRetryQueue(String queue, int failedAttempt) {
        return retryQueues.add(new Slot(queue, 0, failedAttempt));
    }

    /**
     * Looks for retry queues that an earlier run or another process has declared. The broker logs an error for each
     * one that is missing, so this asks only if a consumer has come or gone, or after a long time.
     *
     * @param thorough whether to look past one that is missing
     */
    void discover(Intake intake, boolean thorough) {
        int least =
                thorough ? Math.max(USUAL_RETRIES, intake.onFailure().delays().size()) : 0;
        try (Declarer declarer = broker.topologies().declarer(false)) {
            for (String queue : intake.isPrivate() ? List.<String>of() : intake.queues()) {
                Look look = new Look(declarer.consumers(queue), System.nanoTime());
                if (look.mayDifferFrom(looks.get(queue))) {
                    boolean exists = true;
                    for (int attempt = 1; exists || attempt <= least; attempt++) {
                        exists = retryQueues.contains(new Slot(queue, 0, attempt))
                                || declarer.exists(QueueNames.retry(queue, attempt));
                        if (exists) {
                            knowRetryQueue(queue, attempt);
                        }
                    }
                    looks.put(queue, look);
                }
            }
        }
    }

    boolean areOpen(Intake intake) {
        long open = feeds.values().stream()
                .filter(feed -> feed.source().attempt() == 1 && feed.isOpen())
                .count();
        return open == (long) intake.queues().size() * intake.flow().workers();
    }

    void flush() {
        feeds.values().forEach(Feed::flush);
    }

    void cancel() {
        feeds.values().forEach(Feed::cancel);
    }

    void close() {
        feeds.values().forEach(Feed::close);
        feeds.clear();
    }
}
