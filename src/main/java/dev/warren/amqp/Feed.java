package dev.warren.amqp;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.DefaultConsumer;
import com.rabbitmq.client.Envelope;
import com.rabbitmq.client.ShutdownSignalException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One consumer of one queue, on a channel of its own. The I/O thread hands over deliveries; any thread acks. A lone ack
 * goes at once. Those that follow it go together, since each costs a quorum queue a write to its log: when a quarter of
 * the prefetch is done, and after a few milliseconds at most.
 */
final class Feed {
    private static final Logger LOG = LoggerFactory.getLogger(Feed.class);
    private static final long ACK_MILLIS = 2;

    private final Source source;
    private final Channel channel;
    private final Threads threads;
    private final Listener listener;
    private final Acks acks = new Acks();
    /** Held while acks are written, so that they leave in the order in which they were worked out. */
    private final Object writing = new Object();

    private volatile @Nullable String consumerTag;
    private volatile boolean requeued;
    private boolean alarmSet;
    private long flushedAt;

    /**
     * What a feed reads.
     *
     * @param queue the route's queue
     * @param name the name at the broker of that queue or, after the first attempt, of its retry queue
     */
    record Source(String queue, String name, int attempt, Intake.Flow flow) {}

    /** Called on the I/O thread, or by whoever gives the feed up. */
    interface Listener {
        void received(Feed feed, Delivery.Receipt receipt);

        /** The broker has ended the feed. There is a reason if it concerns this feed alone. */
        void lost(Feed feed, @Nullable String reason);
    }

    Feed(Source source, Channel channel, Threads threads, Listener listener) {
        this.source = source;
        this.channel = channel;
        this.threads = threads;
        this.listener = listener;
    }

    void open() {
        Intake.Flow flow = source.flow();
        try {
            channel.basicQos(flow.prefetch());
            consumerTag = channel.basicConsume(
                    source.name(), false, "", flow.noLocal(), flow.exclusive(), flow.arguments(), new Receiver());
        } catch (IOException | ShutdownSignalException | IllegalArgumentException e) {
            close();
            throw BrokerException.of("Cannot consume from queue '" + source.name() + "'", e);
        }
        channel.addShutdownListener(this::closed);
    }

    private void closed(ShutdownSignalException signal) {
        // A private queue goes with its connection, so what it has delivered is the only copy left.
        requeued = !(signal.isHardError() && source.queue().equals(Topology.PRIVATE));
        if (!signal.isInitiatedByApplication()) {
            listener.lost(this, signal.isHardError() ? null : explain(signal));
        }
    }

    private static String explain(ShutdownSignalException signal) {
        String reason = String.valueOf(
                BrokerException.of("the broker closed its channel", signal).getMessage());
        return reason.contains("timed out")
                ? reason + ". A prefetched message's wait counts too, so lower prefetchCount or raise the queue's"
                        + " x-consumer-timeout"
                : reason;
    }

    Source source() {
        return source;
    }

    boolean isOpen() {
        return consumerTag != null && channel.isOpen();
    }

    boolean hasRequeued() {
        return requeued;
    }

    void ack(long tag) {
        synchronized (this) {
            if (acks.done(tag) * 4 < source.flow().prefetch()
                    && (alarmSet || System.nanoTime() - flushedAt < TimeUnit.MILLISECONDS.toNanos(ACK_MILLIS))) {
                if (!alarmSet) {
                    alarmSet = true;
                    var unused = threads.alarm(ACK_MILLIS, this::alarm);
                }
                return;
            }
        }
        flush();
    }

    private void alarm() {
        synchronized (this) {
            alarmSet = false;
        }
        flush();
    }

    /** Sends the acks that are due. It does not block, since a prefetch of acks fits any socket's buffer. */
    void flush() {
        synchronized (writing) {
            List<Acks.Ack> due;
            synchronized (this) {
                due = acks.take();
                flushedAt = System.nanoTime();
            }
            try {
                for (Acks.Ack ack : due) {
                    channel.basicAck(ack.tag(), ack.multiple());
                }
            } catch (IOException | ShutdownSignalException e) {
                LOG.debug("The broker will deliver again what could not be acked", e);
            }
        }
    }

    /** Sends the acks, and returns when the queue has them and delivers no more. */
    void cancel() {
        flush();
        String tag = consumerTag;
        consumerTag = null;
        try {
            if (tag != null) {
                channel.basicCancel(tag);
            }
        } catch (IOException | ShutdownSignalException e) {
            LOG.debug("The consumer of {} was gone already", source.name(), e);
        }
    }

    /** Has the broker deliver everything again, to a new feed. */
    void giveUp(String reason) {
        close();
        listener.lost(this, reason);
    }

    /** Hands back all that is not acked. */
    void close() {
        flush();
        requeued |= channel.isOpen();
        Link.close(channel);
    }

    private final class Receiver extends DefaultConsumer {
        Receiver() {
            super(channel);
        }

        @Override
        public void handleDelivery(String consumer, Envelope envelope, BasicProperties properties, byte[] body) {
            long tag = envelope.getDeliveryTag();

            Message wire = new Message(envelope.getExchange(), envelope.getRoutingKey(), properties, body);
            listener.received(
                    Feed.this, new Delivery.Receipt(source.queue(), channel, tag, envelope.isRedeliver(), wire));
        }

        @Override
        public void handleCancel(String consumer) {
            consumerTag = null;
            listener.lost(Feed.this, "the queue was deleted or is unavailable");
        }
    }
}
