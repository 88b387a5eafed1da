package dev.warren.embedded;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.qpid.server.message.MessageInstanceConsumer;
import org.apache.qpid.server.model.Queue;
import org.apache.qpid.server.protocol.v0_8.AMQShortString;
import org.apache.qpid.server.protocol.v0_8.transport.BasicCancelBody;
import org.apache.qpid.server.queue.QueueEntry;

/** One channel's consumers, and the deliveries that it has yet to settle. */
final class Deliveries {

    static final String DIRECT_REPLY_TO = "amq.rabbitmq.reply-to";

    private record Unacked(QueueEntry entry, MessageInstanceConsumer<?> holder, Subscription subscription) {}

    private final RabbitChannel channel;
    private final Queues queues;
    private final Batch batch;
    private final Map<AMQShortString, Subscription> subscriptions = new HashMap<>();
    private final NavigableMap<Long, Unacked> unacked = new TreeMap<>();
    private int prefetch;

    Deliveries(RabbitChannel channel, Queues queues, Batch batch) {
        this.channel = channel;
        this.queues = queues;
        this.batch = batch;
    }

    /** The limit for each consumer that starts from now on. */
    void prefetch(int count) {
        prefetch = count;
    }

    void consume(String name, AMQShortString tag, boolean noAck, boolean exclusive, Map<String, Object> arguments) {
        if (subscriptions.containsKey(tag)) {
            throw Refusal.precondition("attempt to reuse consumer tag '" + tag + "'");
        }
        Queue<?> queue = name.equals(DIRECT_REPLY_TO) ? createReplyQueue(noAck) : queues.require(name);
        Subscription subscription = new Subscription(channel, this, queue, tag, noAck, prefetch);
        subscription.start(exclusive, arguments.get("x-priority") instanceof Number priority ? priority.intValue() : 0);
        subscriptions.put(tag, subscription);
    }

    /** The queue that stands in for direct reply-to on this channel. */
    Optional<String> replyQueue() {
        return subscriptions.values().stream()
                .map(subscription -> subscription.queue().getName())
                .filter(name -> name.startsWith(DIRECT_REPLY_TO))
                .findAny();
    }

    boolean get(String name, boolean noAck) {
        return new Subscription(channel, this, queues.require(name), AMQShortString.EMPTY_STRING, noAck, 0).getOne();
    }

    void cancel(AMQShortString tag) {
        Subscription subscription = subscriptions.remove(tag);
        if (subscription != null) {
            subscription.close();
            Queue<?> queue = subscription.queue();
            if (QueueRules.of(queue).isAutoDelete() && queue.isUnused() && !queue.isDeleted()) {
                queue.delete();
            }
        }
    }

    void queueDeleted(Subscription subscription) {
        if (subscriptions.remove(subscription.getConsumerTag(), subscription)) {
            channel.write(new BasicCancelBody(subscription.getConsumerTag(), true));
        }
    }

    void transportStateChanged() {
        subscriptions.values().forEach(Subscription::updateNotifyWorkDesired);
    }

    void delivered(long tag, QueueEntry entry, MessageInstanceConsumer<?> holder, Subscription subscription) {
        unacked.put(tag, new Unacked(entry, holder, subscription));
    }

    void ack(long tag, boolean multiple) {
        settle(tag, multiple, delivery -> batch.remove(delivery.entry()));
    }

    void reject(long tag, boolean multiple, boolean requeue) {
        settle(
                tag,
                multiple,
                requeue ? this::requeue : delivery -> DeadLetter.send(delivery.entry(), "rejected", batch));
    }

    void close() {
        List.copyOf(subscriptions.keySet()).forEach(this::cancel);
        reject(0, true, true);
    }

    private void settle(long tag, boolean multiple, Consumer<Unacked> outcome) {
        boolean all = multiple && tag == 0;
        if (!all && !unacked.containsKey(tag)) {
            throw Refusal.precondition("unknown delivery tag " + tag);
        }
        Map<Long, Unacked> range = all ? unacked : unacked.subMap(multiple ? 0 : tag, true, tag, true);
        List<Unacked> settled = List.copyOf(range.values());
        range.clear();
        for (Unacked delivery : settled) {
            outcome.accept(delivery);
            delivery.subscription().settled();
            batch.commitIfFull();
        }
    }

    private void requeue(Unacked delivery) {
        QueueEntry entry = delivery.entry();
        entry.setRedelivered();
        entry.incrementDeliveryCount();
        if (Expiry.isOver(entry)) {
            DeadLetter.send(entry, "expired", batch);
        } else if (QueueRules.of(entry.getQueue()).isOverDeliveryLimit(entry.getDeliveryCount())) {
            DeadLetter.send(entry, "delivery_limit", batch);
        } else {
            entry.release(delivery.holder());
        }
    }

    private Queue<?> createReplyQueue(boolean noAck) {
        if (!noAck) {
            throw Refusal.precondition("reply consumer cannot acknowledge");
        }
        if (replyQueue().isPresent()) {
            throw Refusal.precondition("reply consumer already set");
        }
        String name = DIRECT_REPLY_TO + "." + UUID.randomUUID();
        return queues.create(name, true, QueueRules.asked(name, false, true, true, Map.of()));
    }
}
