package dev.warren.amqp.operate;

import dev.warren.amqp.Broker;
import dev.warren.amqp.BrokerException;
import dev.warren.amqp.Intake;
import dev.warren.amqp.Message;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One walk along a dead queue, a {@link Handful} at a time, over no more letters than it had at the start. It leaves
 * the letters that stay in their order. For one thread.
 */
final class Pass implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Pass.class);
    private static final int FIRST_HANDFUL = 8;
    private static final int LARGEST_HANDFUL = 250;
    /** An aim, judged by the last handful, which spares the disk. What bounds the heap is {@link Arrival}. */
    private static final int HANDFUL_BYTES = 16 << 20;
    /** About half of what RabbitMQ allows a connection. A very long queue is taken in larger handfuls. */
    private static final int MOST_CHANNELS = 1_000;

    private static final long RETURN_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final Broker broker;
    private final String queue;
    private final long depth;
    private final Deque<Handful> handfuls = new ArrayDeque<>();
    private List<Arrival> letters = List.of();
    private int position;
    private int size = FIRST_HANDFUL;
    private long taken;
    private long removed;
    private long mostDeliveries;
    private @Nullable BrokerException refusal;
    private boolean unsettled;
    private boolean endsRedelivered;

    Pass(Broker broker, String queue, long depth) {
        this.broker = broker;
        this.queue = queue;
        this.depth = depth;
    }

    /** The next letter, or null at the end and after a copy was refused. */
    @Nullable
    Letter next() throws InterruptedException {
        if (position == letters.size()) {
            settle();
            if (refusal != null || !takeMore(true)) {
                return null;
            }
        }
        return letters.get(position++).read();
    }

    private boolean takeMore(boolean toRead) throws InterruptedException {
        if (taken == depth) {
            return false;
        }
        Handful handful = new Handful(broker.openChannel(), queue);
        handfuls.add(handful);
        long count = Math.min(Math.max(size, depth / MOST_CHANNELS + 1), Intake.Flow.MOST_PREFETCH);
        letters = handful.take((int) Math.min(count, depth - taken), toRead);
        unsettled = true;
        taken += letters.size();
        endsRedelivered = handful.endsRedelivered();
        int largest = 1;
        for (Arrival letter : letters) {
            largest = Math.max(largest, letter.bytes());
            mostDeliveries = Math.max(mostDeliveries, letter.deliveries());
        }
        size = Math.min(Math.min(2 * size + 1, LARGEST_HANDFUL), HANDFUL_BYTES / largest);
        return !letters.isEmpty();
    }

    /** Removes the last letter. */
    void remove() {
        handfuls.getLast().removeAfter(position - 1, CompletableFuture.completedFuture(null));
    }

    /** Removes the last letter once the broker has confirmed this copy of it. */
    void move(Message copy) {
        handfuls.getLast()
                .removeAfter(position - 1, broker.lane("operator moves").publish(copy, true, Shipment.CONFIRM_MILLIS));
    }

    private void settle() {
        letters = List.of();
        position = 0;
        if (unsettled) {
            unsettled = false;
            Handful last = handfuls.getLast();
            last.settle();
            removed += last.removed();
            last.refusal().ifPresent(failure -> refusal = failure);
            if (last.held() == 0) {
                handfuls.removeLast().handBack();
            }
        }
    }

    /**
     * Ends the walk, and throws the refusal if a copy was refused. A quorum queue keeps what was handed back in a line
     * of its own, ahead of the rest, and what is handed back now joins the end of that. So all of that line is taken.
     */
    void finish() throws InterruptedException {
        settle();
        while (!handfuls.isEmpty() && endsRedelivered && takeMore(false)) {
            settle();
        }
        if (refusal != null) {
            throw refusal;
        }
    }

    long removed() {
        return removed;
    }

    /** How often the most worn of the letters taken has now been delivered. */
    long mostDeliveries() {
        return mostDeliveries;
    }

    /** Hands back the letters that stay. The queue takes each handful a moment later, and the next waits for that. */
    @Override
    public void close() {
        try (Census census = new Census(broker)) {
            boolean arrived = true;
            while (arrived && !handfuls.isEmpty()) {
                long expected = ready(census) + handfuls.getFirst().held();
                handfuls.removeFirst().handBack();
                long deadline = System.nanoTime() + RETURN_NANOS;
                while (arrived && ready(census) < Math.min(expected, depth - removed)) {
                    Thread.sleep(1);
                    arrived = System.nanoTime() - deadline < 0;
                }
            }
        } catch (BrokerException e) {
            LOG.debug("The broker takes the letters back by itself", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            handfuls.forEach(Handful::handBack);
        }
    }

    private long ready(Census census) {
        return census.depth(queue).map(Census.Depth::messages).orElse(depth);
    }
}
