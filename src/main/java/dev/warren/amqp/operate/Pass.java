package dev.warren.amqp.operate;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.GetResponse;
import dev.warren.amqp.Broker;
import dev.warren.amqp.BrokerException;
import dev.warren.amqp.Message;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One walk along a dead queue, over no more messages than it had at the start. What is not removed stays unacked, and
 * goes back to its place when the channel closes, as it does when the process is killed. A nack would reorder a quorum
 * queue. For one thread.
 */
final class Pass implements AutoCloseable {
    /** Few enough that RabbitMQ never holds acks back from a quorum queue, to drop them when the channel closes. */
    private static final int MOST_MOVING = 16;

    private static final long RETURN_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final long RETURN_PAUSE_MILLIS = 5;

    private final Broker broker;
    private final String queue;
    private final long depth;
    private final Channel channel;
    private final Deque<Move> moving = new ArrayDeque<>();
    private long seen;
    private long removed;
    private long tag;
    private @Nullable BrokerException refusal;

    private record Move(long tag, CompletableFuture<?> confirm) {}

    Pass(Broker broker, String queue, long depth) {
        this.broker = broker;
        this.queue = queue;
        this.depth = depth;
        this.channel = broker.openChannel();
    }

    /** The next letter, or null at the end and after a copy was refused. */
    @Nullable
    Letter next() {
        while (!moving.isEmpty()
                && (moving.size() >= MOST_MOVING || moving.element().confirm().isDone())) {
            settleOldest();
        }
        GetResponse got = seen == depth || refusal != null
                ? null
                : Session.<@Nullable GetResponse>ask(
                        channel, "Cannot read queue '" + queue + "'", on -> on.basicGet(queue, false));
        if (got == null) {
            return null;
        }
        seen++;
        tag = got.getEnvelope().getDeliveryTag();
        return new Letter(new Message(
                got.getEnvelope().getExchange(), got.getEnvelope().getRoutingKey(), got.getProps(), got.getBody()));
    }

    /** Removes the last letter. */
    void remove() {
        moving.add(new Move(tag, CompletableFuture.completedFuture(null)));
    }

    /** Removes the last letter once the broker has confirmed this copy of it. */
    void move(Message copy) {
        moving.add(new Move(tag, broker.lane("operator moves").publish(copy, true, Shipment.CONFIRM_MILLIS)));
    }

    /** Waits for the confirms that are open, and throws the first refusal. */
    void finish() {
        while (!moving.isEmpty()) {
            settleOldest();
        }
        // An ack has no answer, so only this shows that the broker was there to read the last one.
        Session.ask(channel, "Cannot read queue '" + queue + "'", on -> on.queueDeclarePassive(queue));
        if (refusal != null) {
            throw refusal;
        }
    }

    private void settleOldest() {
        Move move = moving.remove();
        Throwable failure = move.confirm().handle((confirmed, thrown) -> thrown).join();
        if (failure == null) {
            Session.ask(channel, "Cannot remove a message from queue '" + queue + "'", on -> {
                on.basicAck(move.tag(), false);
                return true;
            });
            removed++;
        } else if (refusal == null) {
            refusal = BrokerException.of("Cannot publish", failure);
        }
    }

    long removed() {
        return removed;
    }

    /** Hands back the rest. A quorum queue takes them a moment later, and the next walk must not start before. */
    @Override
    public void close() {
        boolean handsBack = channel.isOpen() && seen > removed;
        Session.close(channel);
        long deadline = System.nanoTime() + RETURN_NANOS;
        try (Census census = new Census(broker)) {
            while (handsBack
                    && census.depth(queue)
                            .filter(now -> now.messages() < depth - removed)
                            .isPresent()
                    && System.nanoTime() - deadline < 0) {
                Thread.sleep(RETURN_PAUSE_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
