package dev.warren.amqp;

import com.rabbitmq.client.AMQP.BasicProperties;
import dev.warren.amqp.Delivery.Outcome;
import dev.warren.amqp.Delivery.Verdict;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides the fate of a delivery on which all work has ended: an ack, a reply and then an ack, or a kept failure. It
 * runs on the thread that ended the work, which may block.
 */
final class Settler {
    private static final Logger LOG = LoggerFactory.getLogger(Settler.class);
    private static final String UNSETTLED =
            "The route ended without settling the message, which acknowledgeMode=MANUAL requires: add `to: warren:ack`";

    private final Broker broker;
    private final Supplier<Intake> intake;
    private final Inbox inbox;
    private final Failures failures;
    private final AtomicBoolean saidSwallowed = new AtomicBoolean();

    Settler(Broker broker, Supplier<Intake> intake, Inbox inbox, Failures failures) {
        this.broker = broker;
        this.intake = intake;
        this.inbox = inbox;
        this.failures = failures;
    }

    void rested(Delivery delivery) {
        inbox.count(delivery, -1, 1);
    }

    void woke(Delivery delivery) {
        inbox.count(delivery, 1, -1);
    }

    void queued(int change) {
        inbox.queued(change);
    }

    void settle(Delivery delivery, Outcome outcome) {
        Intake route = intake.get();
        String cause = cause(route, outcome);
        String replyTo = route.serves() ? delivery.message().properties().getReplyTo() : null;
        FailureLog.trace(outcome.failure());
        if (delivery.isRequeued()) {
            settled(delivery);
        } else if (replyTo != null) {
            answer(route, delivery, replyTo, outcome, cause);
        } else if (cause == null) {
            if (delivery.swallowedRequest() && saidSwallowed.compareAndSet(false, true)) {
                LOG.warn(
                        "Route {} took a request and sent no reply. To answer, add exchangePattern=InOut to its from.",
                        route.route());
            }
            ack(delivery);
        } else {
            keep(route, delivery, outcome, cause);
        }
    }

    /** Why the delivery failed, or null if it did not. */
    private static @Nullable String cause(Intake route, Outcome outcome) {
        Verdict verdict = outcome.verdict();
        if (verdict != null && verdict != Verdict.ACK && outcome.reason() != null) {
            return Causes.oneLine(outcome.reason());
        }
        if (outcome.failure() != null) {
            return Causes.describe(outcome.failure());
        }
        if (verdict == null) {
            return route.acking() == Intake.Acking.MANUAL ? UNSETTLED : null;
        }
        return verdict == Verdict.ACK ? null : "The route rejected the message";
    }

    private void keep(Intake route, Delivery delivery, Outcome outcome, String cause) {
        settledAfter(
                delivery,
                outcome.verdict() == Verdict.PARK
                        ? failures.park(route, delivery, cause, delivery.attempt())
                        : failures.retry(route, delivery, cause));
    }

    /** Takes a message that keeps coming back unsettled, as after crashes, out of reach of the broker's limit. */
    void rescue(Delivery delivery) {
        inbox.count(delivery, 1, 0);
        broker.threads().execute(() -> {
            Intake route = intake.get();
            String cause = "The broker has delivered the message "
                    + delivery.receipt().earlierDeliveries() + " times, and it was never settled";
            settledAfter(
                    delivery,
                    delivery.attempt() == 1
                            ? failures.retryAfter(Duration.ZERO, route, delivery, cause)
                            : failures.retry(route, delivery, cause));
        });
    }

    private void answer(Intake route, Delivery delivery, String replyTo, Outcome outcome, @Nullable String cause) {
        Message reply = delivery.preparedReply();
        if (cause == null && reply != null) {
            send(route, delivery, replyTo, reply, refusal -> {
                if (refusal == null) {
                    ack(delivery);
                } else {
                    answer(route, delivery, replyTo, new Outcome(refusal, null, null), Causes.describe(refusal));
                }
            });
            return;
        }
        String known = cause == null ? "The route gave no reply" : cause;
        String reason = outcome.failure() == null ? known : Causes.reason(outcome.failure());
        failures.log()
                .failed(delivery, Failures.describe(route, delivery, known, delivery.attempt()), "gets an error reply");
        BasicProperties properties = new BasicProperties.Builder()
                .contentType("text/plain")
                .deliveryMode(Message.PERSISTENT)
                .messageId(Message.newId())
                .headers(Map.of(Calls.ERROR_HEADER, reason))
                .build();
        Message error = new Message("", replyTo, properties, reason.getBytes(StandardCharsets.UTF_8));
        send(route, delivery, replyTo, error, refusal -> {
            if (refusal == null && outcome.verdict() != Verdict.PARK) {
                ack(delivery);
            } else {
                broker.threads().execute(() -> keep(route, delivery, outcome, known));
            }
        });
    }

    /** Sends a reply, which is not mandatory since its caller may have gone. A refusal is told on the pool. */
    private void send(
            Intake route, Delivery delivery, String replyTo, Message reply, Consumer<@Nullable Throwable> then) {
        BasicProperties properties = reply.properties()
                .builder()
                .correlationId(delivery.message().properties().getCorrelationId())
                .replyTo(null)
                .build();
        Message addressed = new Message("", replyTo, properties, reply.body());
        Futures.onEnd(
                broker.lane(route.route()).publish(addressed, false, Lane.FOREVER, broker.tally(route.route())),
                refusal -> {
                    if (refusal == null) {
                        then.accept(null);
                    } else {
                        broker.threads().execute(() -> then.accept(refusal));
                    }
                });
    }

    private void ack(Delivery delivery) {
        broker.tally(intake.get().route()).add(Tally.Event.ACKED);
        delivery.ack();
        settled(delivery);
    }

    private void settledAfter(Delivery delivery, CompletableFuture<@Nullable Void> kept) {
        Futures.onEnd(kept, unused -> settled(delivery));
    }

    private void settled(Delivery delivery) {
        inbox.count(delivery, -1, 0);
    }
}
