package dev.warren.component;

import dev.warren.amqp.Broker;
import dev.warren.amqp.Room;
import dev.warren.amqp.Worker;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * Resumes routes that RabbitMQ does not feed, such as a timer's, after their confirms. Each source thread has a worker
 * of its own, so its messages keep their order and its neighbours their concurrency. A source that gets too far ahead
 * of its worker is made to wait.
 */
final class Resumers {
    private static final int MOST_MESSAGES = 2_048;
    private static final long MOST_BYTES = 16L << 20;

    private final Supplier<Broker> broker;

    @SuppressWarnings("ThreadLocalUsage") // it belongs to one component, and goes with it
    private volatile ThreadLocal<@Nullable Resumer> ofThread = new ThreadLocal<>();

    /** @param resuming the exchange that this thread is resuming, or null on the source's own thread */
    private record Resumer(
            Worker worker, Room room, @Nullable Exchange resuming) {}

    Resumers(Supplier<Broker> broker) {
        this.broker = broker;
    }

    /** Runs the rest of a route after a confirm, or returns false if the caller must wait for it itself. */
    boolean resumeAfter(Exchange exchange, CompletableFuture<?> confirm, int bytes, Runnable rest) {
        ThreadLocal<@Nullable Resumer> local = ofThread;
        Resumer known = local.get();
        Resumer resumer = known == null
                ? new Resumer(broker.get().newWorker(), new Room(MOST_MESSAGES, MOST_BYTES), null)
                : known;
        if (known == null) {
            local.set(resumer);
        }
        boolean fromSource = resumer.resuming() == null;
        // A step of the resumed exchange may be waiting for this one, on the very thread that would resume it.
        if (fromSource ? !enter(resumer.room(), bytes) : !exchange.equals(resumer.resuming())) {
            return false;
        }
        resumer.worker().resumeAfter(confirm, turn -> {
            Resumer before = local.get();
            local.set(new Resumer(resumer.worker(), resumer.room(), exchange));
            try {
                rest.run();
            } finally {
                local.set(before);
                if (fromSource) {
                    resumer.room().leave(1, bytes);
                }
                turn.pass();
            }
        });
        return true;
    }

    private static boolean enter(Room room, int bytes) {
        try {
            return room.enter(bytes, Long.MAX_VALUE);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Forgets the workers of a broker that has been closed. */
    void reset() {
        ofThread = new ThreadLocal<>();
    }
}
