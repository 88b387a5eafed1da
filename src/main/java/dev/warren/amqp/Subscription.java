package dev.warren.amqp;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one route consuming, through outages and deletions, until it is closed. It can outlive the route, so that a
 * reload keeps its channels and its private queue.
 *
 * <p>Its lock is held while it waits for the broker, so the I/O thread and the workers never take it.
 */
public final class Subscription {
    private static final Logger LOG = LoggerFactory.getLogger(Subscription.class);
    private static final long PATROL_MILLIS = 15_000;

    private final Broker broker;
    private final Claim claim;
    private final Inbox inbox;
    private final Feeds feeds;
    private final Failures failures;
    private final Settler settler;
    private final Leftovers leftovers;
    private final Backoff backoff = new Backoff();
    private final AtomicBoolean mending = new AtomicBoolean();
    private final AtomicBoolean troubled = new AtomicBoolean();
    private volatile Intake intake;
    private volatile Handler handler;
    private volatile boolean wanted;
    private @Nullable Future<?> patrol;
    private boolean searched;
    private boolean saidStalled;
    private boolean closed;

    /** The route. */
    public interface Handler {
        /** Works on a delivery, and at some time releases it and passes the turn. It must not throw. */
        void handle(Delivery delivery, Worker.Turn turn);
    }

    Subscription(Broker broker, Intake intake, Handler handler) {
        this.broker = broker;
        this.intake = intake;
        this.handler = handler;
        this.claim = broker.topologies().claim(intake.route(), intake.topology());
        this.inbox = new Inbox(broker.threads(), this::task);
        this.feeds = new Feeds(broker, claim, new Listener());
        this.failures = new Failures(broker, inbox, this::readRetries);
        this.settler = new Settler(broker, () -> this.intake, inbox, failures);
        this.leftovers = new Leftovers(broker, inbox, feeds, failures);
    }

    private Worker.Task task(Delivery delivery) {
        return turn -> {
            if (!delivery.begin()) {
                inbox.count(delivery, -1, 0);
                turn.pass();
                return;
            }
            if (intake.acking() == Intake.Acking.NONE) {
                delivery.ack();
                feeds.flush();
            }
            handler.handle(delivery, turn);
        };
    }

    private void readRetries(String queue, int failedAttempt) {
        if (feeds.knowRetryQueue(queue, failedAttempt)) {
            mendAfter(0);
        }
    }

    /**
     * Declares and consumes, before this returns if the broker is there, and else when it is. No delivery starts until
     * {@link #resume()}.
     *
     * @throws BrokerException if waiting cannot help, as when the credentials are refused
     */
    public synchronized void open() {
        wanted = true;
        try {
            feeds.open(intake);
            mendAfter(0);
        } catch (BrokerException e) {
            if (!e.mayPass()) {
                wanted = false;
                throw e;
            }
            failedToMend(e);
        }
    }

    /** Lets the route work on the deliveries of an open subscription. */
    public void resume() {
        if (wanted) {
            inbox.resume(intake.flow().workers());
        }
    }

    private void mendAfter(long millis) {
        if (mending.compareAndSet(false, true)) {
            broker.threads().later(millis, this::mend);
        }
    }

    private synchronized void mend() {
        mending.set(false);
        if (!wanted) {
            return;
        }
        try {
            feeds.open(intake);
            feeds.discover(intake, !searched);
            searched = true;
            feeds.openRetries(intake);
        } catch (BrokerException e) {
            failedToMend(e);
            return;
        }
        backoff.reset();
        if (troubled.getAndSet(false)) {
            LOG.info("Route {} consumes again.", intake.route());
        }
        warnIfStalled();
        if (patrol != null) {
            patrol.cancel(false);
        }
        patrol = broker.threads().alarm(PATROL_MILLIS, () -> mendAfter(0));
    }

    private void failedToMend(BrokerException cause) {
        // An outage is logged by the link, once for all routes.
        boolean outage = cause.kind() == BrokerException.Kind.UNREACHABLE
                && !broker.topologies().consuming().isOpen();
        if (!outage && troubled.compareAndSet(false, true)) {
            LOG.warn("Route {} waits, and keeps trying. {}", intake.route(), cause.getMessage());
        }
        mendAfter(backoff.nextMillis());
    }

    private void warnIfStalled() {
        if (!saidStalled && inbox.resting() >= intake.flow().prefetch()) {
            saidStalled = true;
            LOG.warn(
                    "Route {} gets no more messages, since its whole prefetch of {} waits unacked in an aggregate."
                            + " Give the aggregate a completionTimeout, or raise prefetchCount.",
                    intake.route(),
                    intake.flow().prefetch());
        }
    }

    /** Whether the route is taking messages from all of its queues. */
    public boolean isConsuming() {
        return wanted && !inbox.isStuck() && feeds.areOpen(intake);
    }

    /** How many deliveries are being worked on or settled. */
    public int busy() {
        return inbox.busy();
    }

    /** The present name of the route's private queue, which is empty if it has none. */
    public String privateQueue() {
        return claim.resolve(Topology.PRIVATE);
    }

    /** What the route consumes, and how. */
    public Intake intake() {
        return intake;
    }

    /** Starts no more work, and keeps the channels. The future completes when the running work is settled. */
    public CompletableFuture<@Nullable Void> pause() {
        wanted = false;
        return inbox.pause();
    }

    /** Starts no more work and, when the running work is settled, gives the prefetched messages to other consumers. */
    public void suspend() {
        Futures.onEnd(pause(), unused -> broker.threads().execute(this::handBackIfIdle));
    }

    private synchronized void handBackIfIdle() {
        if (!wanted && inbox.pause().isDone() && inbox.resting() == 0) {
            leftovers.handBack(intake);
        }
    }

    /** Whether a route with that intake can take over this subscription. */
    public boolean suits(Broker nextBroker, Intake next) {
        return nextBroker.equals(broker)
                && next.queues().equals(intake.queues())
                && (next.route().equals(intake.route()) || next.topology().equals(intake.topology()));
    }

    /** Gives a paused subscription to another route, which then calls {@link #open()}. */
    public synchronized void handOver(Intake next, Handler nextHandler) {
        // What waited in the old route's aggregator is gone from memory, so the broker must deliver it again.
        if (!next.flow().equals(intake.flow()) || inbox.resting() > 0) {
            leftovers.handBack(intake);
            inbox.forgetResting();
        }
        intake = next;
        handler = nextHandler;
        claim.change(next.topology());
    }

    /** Removes the bindings that only an earlier route of this subscription asked for. */
    public void pruneBindings() {
        Topologies.attempt(claim::prune);
    }

    /**
     * Waits for the running work, hands back the rest and lets go of the topology. A private subscriber parks the
     * messages that were waiting for a retry.
     */
    public void close(Duration patience) {
        Futures.await(List.of(pause()), patience.toMillis());
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            if (patrol != null) {
                patrol.cancel(false);
            }
            leftovers.handBack(intake);
            leftovers.park(intake);
            claim.close();
        }
    }

    private final class Listener implements Feed.Listener {
        @Override
        public void received(Feed feed, Delivery.Receipt receipt) {
            int attempt = feed.source().attempt();
            Message message =
                    attempt > 1 ? KeptMessage.original(receipt.wire(), true) : KeptMessage.withFailure(receipt.wire());
            Delivery delivery = new Delivery(settler, feed, receipt, message, attempt);
            long earlier = receipt.earlierDeliveries();
            if (earlier > 0 && earlier >= intake.onFailure().deliveryLimit() * 3L / 4) {
                settler.rescue(delivery);
                return;
            }
            delivery.startWaiting();
            if (attempt > 1) {
                inbox.addLater(delivery, KeptMessage.millisUntilDue(receipt.wire()), () -> {});
            } else {
                inbox.add(delivery);
            }
        }

        @Override
        public void lost(Feed feed, @Nullable String reason) {
            if (reason != null) {
                troubled.set(true);
                LOG.warn(
                        "Route {} lost queue '{}': {}.",
                        intake.route(),
                        feed.source().name(),
                        reason);
            }
            inbox.remove(Delivery::isRequeued).forEach(Delivery::drop);
            mendAfter(0);
        }
    }
}
