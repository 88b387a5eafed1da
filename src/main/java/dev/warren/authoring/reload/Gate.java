package dev.warren.authoring.reload;

import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * The way into one {@code direct:} route. Any thread may pass; the reloading thread closes and opens it. A sender counts
 * itself before it looks, so once a closed gate is clear, nobody is behind it unseen.
 */
final class Gate {

    private final AtomicInteger inside = new AtomicInteger();
    private volatile @Nullable Closure closure;

    private record Closure(Set<String> exempt, CountDownLatch end) {}

    /** Waits while the gate is closed. Each entry needs one {@link #leave}. */
    void enter(Exchange exchange) throws InterruptedException {
        while (true) {
            inside.incrementAndGet();
            Closure now = closure;
            if (now == null || (exchange.getFromRouteId() != null && now.exempt.contains(exchange.getFromRouteId()))) {
                return;
            }
            leave();
            now.end.await();
        }
    }

    void leave() {
        inside.decrementAndGet();
    }

    /** @param exempt the routes whose work goes on through, since the reload may have to wait for it */
    void close(Set<String> exempt) {
        closure = new Closure(exempt, new CountDownLatch(1));
    }

    boolean isClear() {
        return inside.get() == 0;
    }

    void open() {
        Closure ended = closure;
        closure = null;
        if (ended != null) {
            ended.end.countDown();
        }
    }
}
