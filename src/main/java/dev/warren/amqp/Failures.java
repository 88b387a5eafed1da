package dev.warren.amqp;

import dev.warren.amqp.BrokerException.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a route's failed messages: in a retry queue while attempts are left, then in the dead queue. A delivery is
 * acked only once its copy is confirmed. Any thread that may block can call.
 */
final class Failures {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);
    private static final long STUCK_MILLIS = 1_000;
    private static final int MOST_IN_MEMORY = 10_000;
    private static final long MOST_BYTES_IN_MEMORY = 16L << 20;

    private final Broker broker;
    private final Inbox inbox;
    private final ObjIntConsumer<String> onRetryQueue;
    private final FailureLog log;
    private final Room memory = new Room(MOST_IN_MEMORY, MOST_BYTES_IN_MEMORY);
    private final AtomicBoolean saidStuck = new AtomicBoolean();

    /** @param onRetryQueue told of a queue and an attempt whose retry queue has messages to read */
    Failures(Broker broker, Inbox inbox, ObjIntConsumer<String> onRetryQueue) {
        this.broker = broker;
        this.inbox = inbox;
        this.onRetryQueue = onRetryQueue;
        this.log = new FailureLog(broker.threads());
    }

    /** The name of the lane on which a route's failures travel. */
    static String lane(String route) {
        return route + " failures";
    }

    static Failure describe(Intake intake, Delivery delivery, String cause, int attempts) {
        String queue = intake.isPrivate() ? null : delivery.receipt().queue();
        return new Failure(cause, intake.route(), queue, attempts, Instant.now());
    }

    FailureLog log() {
        return log;
    }

    /** Retries a delivery if it has attempts left, and else parks it. The future completes when that is done. */
    CompletableFuture<@Nullable Void> retry(Intake intake, Delivery delivery, String cause) {
        List<Duration> delays = intake.onFailure().delays();
        return delivery.attempt() > delays.size()
                ? park(intake, delivery, cause, delivery.attempt())
                : retryAfter(delays.get(delivery.attempt() - 1), intake, delivery, cause);
    }

    CompletableFuture<@Nullable Void> retryAfter(Duration delay, Intake intake, Delivery delivery, String cause) {
        Failure failure = describe(intake, delivery, cause, delivery.attempt());
        long millis = delay.toMillis();
        log.failed(delivery, failure, "is retried in " + (millis % 1000 == 0 ? millis / 1000 + " s" : millis + " ms"));
        String queue = failure.queue();
        if (queue == null) {
            broker.tally(intake.route()).add(Tally.Event.RETRIED);
            retryInMemory(delivery, cause, millis);
            return CompletableFuture.completedFuture(null);
        }
        Message copy = copy(delivery, failure, failure.at().plus(delay));
        Move move = new Move(
                intake, delivery, copy.to("", QueueNames.retry(queue, delivery.attempt())), Tally.Event.RETRIED);
        Futures.onEnd(move.done, unused -> {
            if (move.stored) {
                onRetryQueue.accept(queue, failure.attempts());
            }
        });
        return move.start();
    }

    /** A private subscriber's retries are its own. Past a limit they stay unacked, so that the prefetch bounds them. */
    private void retryInMemory(Delivery delivery, String cause, long millis) {
        int size = delivery.message().body().length;
        boolean fits = memory.tryEnter(size);
        if (fits) {
            delivery.ack();
        }
        inbox.addLater(delivery.again(delivery.attempt() + 1, cause), millis, () -> {
            if (fits) {
                memory.leave(1, size);
            }
        });
    }

    /** Parks a delivery in the route's own dead-letter exchange if it has one that routes it, else in the dead queue. */
    CompletableFuture<@Nullable Void> park(Intake intake, Delivery delivery, String cause, int attempts) {
        Failure failure = describe(intake, delivery, cause, attempts);
        Message copy = copy(delivery, failure, null);
        Move move = new Move(
                intake,
                delivery,
                copy.to("", QueueNames.dead(failure.queue() == null ? failure.route() : failure.queue())),
                Tally.Event.PARKED);
        Intake.DeadLetters own = intake.onFailure().deadLetters();
        if (own == null) {
            log.failed(delivery, failure, "is parked in " + move.copy.destination());
            return move.start();
        }
        Message deadLetter = copy.to(own.exchange(), own.key() == null ? copy.routingKey() : own.key());
        Futures.onEnd(move.publish(deadLetter), refusal -> {
            log.failed(delivery, failure, "is parked in " + (refusal == null ? deadLetter : move.copy).destination());
            if (refusal == null) {
                move.finish();
            } else {
                broker.threads().execute(move::attempt);
            }
        });
        return move.done;
    }

    private Message copy(Delivery delivery, Failure failure, @Nullable Instant due) {
        return KeptMessage.failed(
                delivery.message(),
                delivery.id(),
                failure,
                due,
                broker.publisher().frameBytes());
    }

    /** The move of one delivery to a retry or dead queue, tried until it works or the route stops. */
    private final class Move {
        private final Intake intake;
        private final Delivery delivery;
        private final Message copy;
        private final Tally.Event event;
        private final CompletableFuture<@Nullable Void> done = new CompletableFuture<>();
        private volatile boolean stored;
        private volatile boolean stuck;
        private volatile boolean redeclared;

        Move(Intake intake, Delivery delivery, Message copy, Tally.Event event) {
            this.intake = intake;
            this.delivery = delivery;
            this.copy = copy;
            this.event = event;
        }

        CompletableFuture<@Nullable Void> start() {
            attempt();
            return done;
        }

        void attempt() {
            if (delivery.isRequeued()) {
                end();
                return;
            }
            try {
                broker.shelves().ensure(copy.routingKey());
            } catch (BrokerException e) {
                refused(e);
                return;
            }
            Futures.onEnd(publish(copy), failure -> {
                if (failure == null) {
                    finish();
                } else {
                    refused(BrokerException.of("Cannot publish", failure));
                }
            });
        }

        CompletableFuture<@Nullable Void> publish(Message message) {
            return broker.lane(lane(intake.route())).publish(message, true, Lane.FOREVER);
        }

        private void refused(BrokerException cause) {
            broker.shelves().doubt(copy.routingKey());
            if (cause.kind() == Kind.UNROUTABLE && !redeclared) {
                redeclared = true;
                broker.threads().execute(this::attempt);
            } else if (inbox.isPaused()) {
                // It goes back to its queue with those that never started.
                inbox.add(delivery.again(delivery.attempt(), delivery.lastCause()));
                end();
            } else {
                if (!stuck) {
                    stuck = true;
                    inbox.stuck(1);
                }
                if (cause.kind() != Kind.UNREACHABLE && saidStuck.compareAndSet(false, true)) {
                    LOG.error(
                            "Route {} pauses, since it cannot keep a failed message, which stays in its queue. {}",
                            intake.route(),
                            cause.getMessage());
                }
                broker.threads().later(STUCK_MILLIS, this::attempt);
            }
        }

        void finish() {
            stored = true;
            broker.tally(intake.route()).add(event);
            delivery.ack();
            if (stuck && saidStuck.compareAndSet(true, false)) {
                LOG.info("Route {} can keep failed messages again, and goes on.", intake.route());
            }
            end();
        }

        private void end() {
            if (stuck) {
                inbox.stuck(-1);
            }
            done.complete(null);
        }
    }
}
