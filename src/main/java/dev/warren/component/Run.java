package dev.warren.component;

import dev.warren.amqp.Worker;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * One delivery's way through its route. It has its worker's turn until it ends, except while it waits for a confirm.
 * With {@code asyncConsumer} it has the turn only while it is on the worker's thread.
 */
final class Run {
    private final Exchange exchange;
    private final WarrenEndpoint endpoint;
    private final Consumer<@Nullable Throwable> onEnd;
    private final AtomicBoolean ended = new AtomicBoolean();
    private volatile Worker.@Nullable Turn turn;

    Run(Exchange exchange, WarrenEndpoint endpoint, Consumer<@Nullable Throwable> onEnd) {
        this.exchange = exchange;
        this.endpoint = endpoint;
        this.onEnd = onEnd;
    }

    /** Whether this is the delivery's own exchange, and not a copy of it. */
    boolean owns(Exchange other) {
        return exchange.equals(other);
    }

    boolean serves() {
        return endpoint.serves();
    }

    boolean isSynchronous() {
        return endpoint.isSynchronous();
    }

    boolean isAsynchronous() {
        return endpoint.isAsyncConsumer() && !endpoint.isSynchronous();
    }

    /** Runs the next steps in a turn. */
    void take(Worker.Turn taken, Runnable steps) {
        turn = taken;
        try {
            steps.run();
        } catch (RuntimeException | Error e) {
            // Such as a converter's. It is this message's failure, not the worker's.
            end(e);
        }
        if (isAsynchronous()) {
            taken.pass();
        }
    }

    /** Lets the next delivery start, and runs the remaining steps in order after the confirm. */
    void resumeAfter(CompletableFuture<?> confirm, Runnable steps) {
        Worker.Turn current = turn;
        if (current == null) {
            throw new IllegalStateException("The run has not started");
        }
        current.passUntil(confirm, next -> take(next, steps));
    }

    void end(@Nullable Throwable thrown) {
        if (ended.compareAndSet(false, true)) {
            Worker.Turn last = turn;
            try {
                onEnd.accept(thrown);
            } finally {
                if (last != null) {
                    last.pass();
                }
            }
        }
    }
}
