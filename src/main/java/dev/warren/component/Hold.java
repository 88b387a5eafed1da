package dev.warren.component;

import dev.warren.amqp.Delivery;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.Exchange;
import org.apache.camel.RollbackExchangeException;
import org.apache.camel.Route;
import org.apache.camel.spi.SynchronizationRouteAware;
import org.apache.camel.support.SynchronizationAdapter;
import org.jspecify.annotations.Nullable;

/** Keeps deliveries unacked until an exchange that goes its own way is done, and fails them if it fails. */
final class Hold extends SynchronizationAdapter {
    private final List<Delivery> deliveries;
    private final AtomicBoolean released = new AtomicBoolean();
    private final AtomicBoolean queued = new AtomicBoolean();
    private volatile boolean mayMove;

    private Hold(List<Delivery> deliveries, boolean mayMove) {
        this.deliveries = deliveries;
        this.mayMove = mayMove;
    }

    /** Holds the deliveries behind this exchange until it is done. */
    static void until(Exchange exchange) {
        take(exchange, false);
    }

    /** Holds the deliveries behind this exchange until the copy to which it next hands its completions is done. */
    static Hold untilNextCopy(Exchange exchange) {
        return take(exchange, true);
    }

    private static Hold take(Exchange exchange, boolean mayMove) {
        Hold hold = new Hold(Origin.of(exchange).deliveries(), mayMove);
        if (!hold.deliveries.isEmpty()) {
            hold.deliveries.forEach(Delivery::hold);
            exchange.getExchangeExtension().addOnCompletion(hold);
        }
        return hold;
    }

    void release(@Nullable Throwable failure) {
        leaveQueue();
        if (released.compareAndSet(false, true)) {
            deliveries.forEach(delivery -> delivery.release(failure));
        }
    }

    @Override
    public void onDone(Exchange exchange) {
        release(
                exchange.getException() == null && exchange.isRollbackOnly()
                        ? new RollbackExchangeException(exchange)
                        : exchange.getException());
    }

    @Override
    public boolean allowHandover() {
        return mayMove;
    }

    @Override
    public void beforeHandover(Exchange target) {
        mayMove = false;
        if (queued.compareAndSet(false, true)) {
            deliveries.forEach(delivery -> delivery.queued(1));
        }
    }

    @Override
    public SynchronizationRouteAware getRouteSynchronization() {
        return new SynchronizationRouteAware() {
            @Override
            public void onBeforeRoute(Route route, Exchange exchange) {
                leaveQueue();
            }

            @Override
            public void onAfterRoute(Route route, Exchange exchange) {}
        };
    }

    private void leaveQueue() {
        if (queued.compareAndSet(true, false)) {
            deliveries.forEach(delivery -> delivery.queued(-1));
        }
    }

    /** After the exchange's other completions, such as {@code onCompletion} and an idempotent repository's. */
    @Override
    public int getOrder() {
        return LOWEST;
    }
}
