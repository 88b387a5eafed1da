package dev.warren.embedded;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.qpid.server.protocol.v0_8.AMQMessage;
import org.apache.qpid.server.protocol.v0_8.MessageMetaData;
import org.apache.qpid.server.protocol.v0_8.transport.BasicContentHeaderProperties;
import org.apache.qpid.server.queue.QueueEntry;
import org.apache.qpid.server.store.StoredMessage;
import org.apache.qpid.server.util.DaemonThreadFactory;

/**
 * Ends the life of a ready message at the earlier of its own {@code expiration} and its queue's {@code x-message-ttl}.
 * Qpid's own expiry is kept out: it reads {@code expiration} as a date, and takes messages away from consumers.
 */
final class Expiry {

    /** A TTL of 0 still reaches a consumer that is waiting, which here takes a moment. */
    private static final long SHORTEST_MILLIS = 100;

    private static final long NEVER = Long.MAX_VALUE;
    private static final ScheduledThreadPoolExecutor TIMER = timer();

    private Expiry() {}

    /** A message whose expiration Qpid does not see. For recovered ones, {@code queue.minimumMessageTtl} does that. */
    static AMQMessage hiddenFromQpid(StoredMessage<MessageMetaData> stored) {
        return new AMQMessage(stored) {
            @Override
            public long getExpiration() {
                return 0;
            }
        };
    }

    static void watch(QueueEntry entry) {
        long left = millisLeft(entry);
        if (left != NEVER) {
            Future<?> timeout = TIMER.schedule(() -> expire(entry), left, TimeUnit.MILLISECONDS);
            entry.addStateChangeListener((changed, from, to) -> {
                if (changed.isDeleted()) {
                    timeout.cancel(false);
                }
            });
        }
    }

    static boolean isOver(QueueEntry entry) {
        return millisLeft(entry) <= 0;
    }

    /** An entry that a consumer holds is left alone, and looked at again if it comes back. */
    private static void expire(QueueEntry entry) {
        if (entry.getQueue().getVirtualHost().isActive() && entry.acquire()) {
            Batch.alone(entry, batch -> DeadLetter.send(entry, "expired", batch));
        }
    }

    private static long millisLeft(QueueEntry entry) {
        AMQMessage message = (AMQMessage) entry.getMessage();
        BasicContentHeaderProperties properties = message.getContentHeaderBody().getProperties();
        long ttl = Math.min(
                properties.hasExpiration() ? properties.getExpiration() : NEVER,
                QueueRules.of(entry.getQueue()).ttl().orElse(NEVER));
        long age = Math.max(0, System.currentTimeMillis() - message.getArrivalTime());
        return ttl == NEVER ? NEVER : Math.max(ttl, SHORTEST_MILLIS) - age;
    }

    private static ScheduledThreadPoolExecutor timer() {
        ScheduledThreadPoolExecutor timer =
                new ScheduledThreadPoolExecutor(1, new DaemonThreadFactory("broker-expiry"));
        timer.setRemoveOnCancelPolicy(true);
        return timer;
    }
}
