package dev.warren.embedded;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.qpid.server.consumer.ConsumerOption;
import org.apache.qpid.server.message.InstanceProperties;
import org.apache.qpid.server.message.MessageInstance;
import org.apache.qpid.server.message.MessageInstanceConsumer;
import org.apache.qpid.server.message.MessageReference;
import org.apache.qpid.server.message.MessageSource.ConsumerAccessRefused;
import org.apache.qpid.server.message.MessageSource.ExistingConsumerPreventsExclusive;
import org.apache.qpid.server.message.MessageSource.ExistingExclusiveConsumer;
import org.apache.qpid.server.message.MessageSource.QueueDeleted;
import org.apache.qpid.server.message.ServerMessage;
import org.apache.qpid.server.model.Queue;
import org.apache.qpid.server.model.State;
import org.apache.qpid.server.protocol.v0_8.AMQMessage;
import org.apache.qpid.server.protocol.v0_8.AMQShortString;
import org.apache.qpid.server.protocol.v0_8.ConsumerTarget_0_8;
import org.apache.qpid.server.protocol.v0_8.InfiniteCreditCreditManager;
import org.apache.qpid.server.queue.QueueConsumer;
import org.apache.qpid.server.queue.QueueEntry;
import org.apache.qpid.server.store.StoredMemoryMessage;

/**
 * A consumer with a prefetch of its own, which takes turns with its queue's others; or, with no tag, one
 * {@code basic.get}. It runs on its connection's I/O thread, and other threads only read its room and its turn.
 */
final class Subscription extends ConsumerTarget_0_8 {

    private static final AtomicLong TURNS = new AtomicLong();

    private final RabbitChannel channel;
    private final Deliveries deliveries;
    private final Queue<?> queue;
    private final boolean noAck;
    private final AtomicInteger room;
    private volatile long lastTurn = TURNS.incrementAndGet();
    private volatile int priority;
    private boolean delivered;

    Subscription(
            RabbitChannel channel,
            Deliveries deliveries,
            Queue<?> queue,
            AMQShortString tag,
            boolean noAck,
            int prefetch) {
        super(channel, tag, null, new InfiniteCreditCreditManager(), channel.getClientDeliveryMethod(), false);
        this.channel = channel;
        this.deliveries = deliveries;
        this.queue = queue;
        this.noAck = noAck;
        room = new AtomicInteger(noAck || prefetch == 0 ? Integer.MAX_VALUE : prefetch);
    }

    /** The queue's consumers that can take a message now. */
    static Stream<Subscription> of(Queue<?> queue) {
        return queue.getConsumers().stream()
                .filter(QueueConsumer::isNotifyWorkDesired)
                .map(consumer -> (Subscription) consumer.getTarget())
                .filter(subscription -> !subscription.isGet());
    }

    Queue<?> queue() {
        return queue;
    }

    /** How many more deliveries its prefetch allows. */
    int room() {
        return room.get();
    }

    void start(boolean exclusive, int consumerPriority) {
        priority = consumerPriority;
        EnumSet<ConsumerOption> options = EnumSet.of(ConsumerOption.ACQUIRES, ConsumerOption.SEES_REQUEUES);
        if (exclusive) {
            options.add(ConsumerOption.EXCLUSIVE);
        }
        try {
            queue.addConsumer(this, null, null, getConsumerTag().toString(), options, priority);
        } catch (ExistingExclusiveConsumer | ExistingConsumerPreventsExclusive e) {
            throw Refusal.accessRefused(Refusal.describe("queue", queue.getName()) + " in exclusive use");
        } catch (ConsumerAccessRefused e) {
            throw Refusal.locked(queue.getName());
        } catch (QueueDeleted e) {
            throw Refusal.notFound("queue", queue.getName());
        }
    }

    /** Delivers the next message, and tells whether there was one. */
    boolean getOne() {
        start(false, Integer.MAX_VALUE);
        boolean more = true;
        while (more && !delivered) {
            more = sendNextMessage();
        }
        close();
        return delivered;
    }

    void settled() {
        room.incrementAndGet();
        updateNotifyWorkDesired();
    }

    @Override
    public void updateNotifyWorkDesired() {
        boolean writable = isGet() || !channel.getConnection().isTransportBlockedForWriting();
        setNotifyWorkDesired(getState() == State.OPEN && room() > 0 && writable);
    }

    /** Refused, Qpid asks again when the message has gone to another consumer, or that one has left or filled up. */
    @Override
    @SuppressWarnings("rawtypes") // as Qpid declares it
    public boolean allocateCredit(ServerMessage message) {
        if (!isGet() && queue.getConsumerCount() > 1) {
            Optional<Subscription> next = of(queue)
                    .filter(other -> other.priority == priority && other.lastTurn < lastTurn)
                    .min(Comparator.comparingLong(other -> other.lastTurn));
            if (next.isPresent()) {
                next.get().notifyWork();
                return false;
            }
        }
        return true;
    }

    /** Another consumer took the message first, so this one tries the next. */
    @Override
    @SuppressWarnings("rawtypes") // as Qpid declares it
    public void restoreCredit(ServerMessage message) {
        notifyWork();
    }

    @Override
    @SuppressWarnings("rawtypes") // as Qpid declares it
    public void queueDeleted(Queue deleted, MessageInstanceConsumer consumer) {
        super.queueDeleted(deleted, consumer);
        CompletableFuture<Void> unused = channel.getConnection().doOnIOThreadAsync(() -> deliveries.queueDeleted(this));
    }

    @Override
    @SuppressWarnings("rawtypes") // as Qpid declares it
    protected void doSendInternal(
            MessageInstanceConsumer consumer, MessageInstance instance, AMQMessage message, boolean more) {
        QueueEntry entry = (QueueEntry) instance;
        if (Expiry.isOver(entry)) {
            Batch.alone(entry, batch -> DeadLetter.send(entry, "expired", batch));
            return;
        }
        lastTurn = TURNS.incrementAndGet();
        long tag = channel.getNextDeliveryTag();
        if (!noAck) {
            deliveries.delivered(tag, entry, consumer, this);
            room.decrementAndGet();
            updateNotifyWorkDesired();
        }
        write(tag, entry, message);
        delivered = true;
        if (noAck) {
            Batch.alone(entry, batch -> batch.remove(entry));
        }
    }

    private void write(long tag, QueueEntry entry, AMQMessage stored) {
        AMQMessage message = entry.getDeliveryCount() > 0
                        && QueueRules.of(queue).isQuorum()
                ? Messages.copy(
                        stored,
                        stored.getMessagePublishInfo(),
                        Messages.withHeaders(stored, Map.of("x-delivery-count", (long) entry.getDeliveryCount())),
                        metaData -> new StoredMemoryMessage<>(stored.getMessageNumber(), metaData))
                : stored;
        MessageReference<AMQMessage> reference = message.newReference();
        InstanceProperties properties = entry.getInstanceProperties();
        if (isGet()) {
            channel.output().writeGetOk(message, properties, channel.getChannelId(), tag, queue.getAvailableMessages());
        } else {
            channel.output().writeDeliver(message, properties, channel.getChannelId(), tag, getConsumerTag());
        }
        reference.release();
    }

    private boolean isGet() {
        return getConsumerTag().length() == 0;
    }
}
