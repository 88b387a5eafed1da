package dev.warren.amqp;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The books of one consuming channel: which deliveries are open, and the fewest acks that cover exactly those that
 * are done. It does no I/O and is not thread-safe.
 */
final class Acks {
    /** The tags below the highest done one that are still open. A channel numbers its deliveries from one, with no gap. */
    private final Set<Long> open = new LinkedHashSet<>();

    private final List<Long> done = new ArrayList<>();
    private long highest;

    /** A {@code basic.ack} to send. */
    record Ack(long tag, boolean multiple) {}

    /** Marks a delivery as done, and says how many now wait for their ack. */
    int done(long tag) {
        if (tag > highest) {
            while (++highest < tag) {
                open.add(highest);
            }
            done.add(tag);
        } else if (open.remove(tag)) {
            done.add(tag);
        }
        return done.size();
    }

    /** The acks to send now, in this order and before any that a later call gives. */
    List<Ack> take() {
        if (done.isEmpty()) {
            return List.of();
        }
        long oldestOpen = open.isEmpty() ? Long.MAX_VALUE : open.iterator().next();
        List<Ack> acks = new ArrayList<>();
        long upTo = 0;
        for (long tag : done) {
            if (tag < oldestOpen) {
                upTo = Math.max(upTo, tag);
            } else {
                acks.add(new Ack(tag, false));
            }
        }
        if (upTo > 0) {
            acks.add(new Ack(upTo, true));
        }
        done.clear();
        return acks;
    }
}
