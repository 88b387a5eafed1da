package dev.warren.amqp;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gets a paused route's deliveries that have not started safely out of this process. Its calls wait for the broker. */
record Leftovers(Broker broker, Inbox inbox, Feeds feeds, Failures failures) {
    private static final Logger LOG = LoggerFactory.getLogger(Leftovers.class);
    private static final long MOVE_MILLIS = 5_000;

    /**
     * Closes the channels, which requeues what has not started. Each time counts against a quorum queue's delivery
     * limit, so a message that is halfway there goes to the end of its queue as a new one.
     */
    void handBack(Intake intake) {
        feeds.cancel();
        Lane lane = broker.lane(Failures.lane(intake.route()));
        List<CompletableFuture<?>> moves = new ArrayList<>();
        for (Delivery delivery : inbox.remove(waiting -> waiting.feed() != null)) {
            Feed feed = delivery.feed();
            long earlier = delivery.receipt().earlierDeliveries();
            if (feed != null
                    && !intake.isPrivate()
                    && earlier + 1 >= intake.onFailure().deliveryLimit() / 2
                    && delivery.begin()) {
                Message fresh = KeptMessage.afresh(
                        delivery.receipt().wire(), feed.source().name());
                moves.add(lane.publish(fresh, true, MOVE_MILLIS).thenRun(delivery::ack));
            } else if (delivery.lastCause() != null) {
                delivery.ack();
                inbox.add(delivery);
            } else {
                delivery.drop();
            }
        }
        Futures.await(moves, MOVE_MILLIS);
        feeds.close();
    }

    /** Parks what a private subscriber was going to retry. */
    void park(Intake intake) {
        List<CompletableFuture<?>> moves = new ArrayList<>();
        for (Delivery delivery : inbox.remove(waiting -> true)) {
            String cause = delivery.lastCause();
            if (cause != null) {
                moves.add(failures.park(intake, delivery, cause, delivery.attempt() - 1));
            }
            delivery.drop();
        }
        Futures.await(moves, 2 * MOVE_MILLIS);
        long lost = moves.stream().filter(move -> !move.isDone()).count()
                + inbox.remove(waiting -> true).size();
        if (lost > 0) {
            LOG.error("Route {} could not park {} failed messages before it stopped.", intake.route(), lost);
        }
    }
}
