package dev.warren.amqp;

import com.rabbitmq.client.Channel;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at one received message. It starts with one hold, the route's. Work that goes on elsewhere takes another,
 * and the delivery is settled when the last is released. Any thread may call.
 */
public final class Delivery {
    /** What a route says of a delivery. It takes effect when all work on the delivery has ended. */
    public enum Verdict {
        /** It is done. */
        ACK,
        /** This attempt failed. */
        RETRY,
        /** No attempt will succeed. */
        PARK
    }

    private final Settler settler;
    private volatile Receipt receipt;
    private volatile Message message;
    private volatile @Nullable WaitingBody waitingBody;
    private final int attempt;
    private final int size;
    private volatile @Nullable Feed feed;
    private @Nullable String id;
    private int holds = 1;
    private int idleHolds;
    private int rejections;
    private boolean ended;
    private @Nullable Throwable failure;
    private @Nullable Verdict verdict;
    private @Nullable String reason;
    private @Nullable String lastCause;
    private volatile @Nullable Message reply;
    private volatile boolean replyToUsed;

    /**
     * How a message arrived.
     *
     * @param queue the route's queue, also if the message now comes from one of its retry queues
     * @param wire the message as the broker sent it
     */
    record Receipt(String queue, Channel channel, long tag, boolean redelivered, Message wire) {
        /** How often a quorum queue has delivered the message before. */
        long earlierDeliveries() {
            return redelivered && wire.headers().get(KeptMessage.DELIVERY_COUNT) instanceof Number count
                    ? count.longValue()
                    : 0;
        }
    }

    /** How an attempt ended. */
    record Outcome(
            @Nullable Throwable failure,
            @Nullable Verdict verdict,
            @Nullable String reason) {}

    Delivery(Settler settler, @Nullable Feed feed, Receipt receipt, Message message, int attempt) {
        this.settler = settler;
        this.feed = feed;
        this.receipt = receipt;
        this.message = message;
        this.attempt = attempt;
        this.size = message.body().length;
        this.id = message.properties().getMessageId();
    }

    /** The message as it was first published, whatever Warren has done with it since. */
    public Message message() {
        return message;
    }

    /** The message's id, or one made for it, which it keeps through its retries. */
    public synchronized String id() {
        if (id == null) {
            id = Message.newId();
        }
        return id;
    }

    /** The number of this attempt, from one. */
    public int attempt() {
        return attempt;
    }

    /** Whether a route may have seen this message before. */
    public boolean isRedelivered() {
        return receipt.redelivered() || attempt > 1 || KeptMessage.isKept(receipt.wire());
    }

    /** The delivery tag. */
    public long tag() {
        return receipt.tag();
    }

    /** The channel on which the message came. Only Warren may settle on it. */
    public Channel channel() {
        return receipt.channel();
    }

    /** Keeps the delivery open until a matching {@link #release}. */
    public synchronized void hold() {
        if (holds++ == 0 && !ended) {
            settler.woke(this);
        }
    }

    /** Keeps the delivery open for work that has yet to begin, which a stop does not wait for. */
    public synchronized void holdIdle() {
        idleHolds++;
    }

    /** Ends an idle hold, after the work has begun and taken a {@link #hold()} of its own. */
    public synchronized void releaseIdle() {
        idleHolds--;
    }

    /** Ends one piece of work. The first failure of any piece fails the delivery. */
    public void release(@Nullable Throwable cause) {
        Outcome outcome;
        synchronized (this) {
            if (cause != null) {
                fail(cause);
            }
            if (--holds != 0 || ended) {
                return;
            }
            if (idleHolds > 0) {
                settler.rested(this);
                return;
            }
            ended = true;
            outcome = new Outcome(failure, verdict, reason);
        }
        settler.settle(this, outcome);
    }

    /** Fails the delivery, however its route ends. */
    public synchronized void fail(Throwable cause) {
        if (failure == null) {
            failure = cause;
        }
    }

    /** Records the route's verdict. Of several, as from the parts of a split, the gravest counts. */
    public synchronized void decide(Verdict next, @Nullable String why) {
        if (next != Verdict.ACK) {
            rejections++;
        }
        if (verdict == null || next.compareTo(verdict) > 0) {
            verdict = next;
            reason = why;
        }
    }

    /** How many verdicts so far were not an ack. */
    public synchronized int rejections() {
        return rejections;
    }

    /** Counts copies that wait in memory for a thread. While a few do, the route starts no other delivery. */
    public void queued(int change) {
        settler.queued(change);
    }

    /** Sets what a server answers once all work on the request has ended. Its exchange and key are ignored. */
    public void reply(Message answer) {
        reply = answer;
    }

    /** Tells that the route has published a message, which may answer this one or pass it on. */
    public void published(Message output) {
        String replyTo = message.properties().getReplyTo();
        if (replyTo != null
                && (replyTo.equals(output.properties().getReplyTo()) || replyTo.equals(output.routingKey()))) {
            replyToUsed = true;
        }
    }

    @Nullable
    Message preparedReply() {
        return reply;
    }

    boolean swallowedRequest() {
        return message.properties().getReplyTo() != null && !replyToUsed;
    }

    /** Bounds the memory that the body takes until {@link #begin}, before which nobody may read it. */
    void startWaiting() {
        byte[] body = message.body();
        if (body.length >= WaitingBody.LARGE_BYTES
                && body.length == receipt.wire().body().length) {
            WaitingBody waiting = WaitingBody.of(body);
            if (waiting != null && waiting.isOnDisk()) {
                setBody(new byte[0]);
            }
            waitingBody = waiting;
        }
    }

    /** Ends the wait, and says whether the message is still this process's to work on. */
    boolean begin() {
        if (isRequeued()) {
            drop();
            return false;
        }
        WaitingBody waiting = waitingBody;
        waitingBody = null;
        try {
            byte[] body = waiting == null ? null : waiting.take();
            if (body != null) {
                setBody(body);
            }
            return true;
        } catch (UncheckedIOException e) {
            Feed source = feed;
            if (source != null) {
                source.giveUp("a body could not be read back from disk (" + Causes.reason(e) + ")");
            }
            return false;
        }
    }

    /** Ends the wait of a message that will not be read. */
    void drop() {
        WaitingBody waiting = waitingBody;
        waitingBody = null;
        if (waiting != null) {
            waiting.drop();
        }
    }

    private void setBody(byte[] body) {
        Receipt was = receipt;
        message = message.with(body);
        receipt = new Receipt(
                was.queue(),
                was.channel(),
                was.tag(),
                was.redelivered(),
                was.wire().with(body));
    }

    /** The bytes of the body, wherever that is now. */
    int size() {
        return size;
    }

    Receipt receipt() {
        return receipt;
    }

    /** The feed that is still owed an ack for this delivery, if any. */
    @Nullable
    Feed feed() {
        return feed;
    }

    /** Whether the broker has taken the message back, and will deliver it again. */
    public boolean isRequeued() {
        Feed source = feed;
        return source != null && source.hasRequeued();
    }

    void ack() {
        Feed source = feed;
        feed = null;
        if (source != null) {
            source.ack(receipt.tag());
        }
    }

    /** Another attempt at the same message, which takes over the ack if one is owed. */
    synchronized Delivery again(int nextAttempt, @Nullable String lastCause) {
        Delivery next = new Delivery(settler, feed, receipt, message, nextAttempt);
        next.id = id();
        next.lastCause = lastCause;
        return next;
    }

    /** Why the attempt before this one failed, if this process alone knows. */
    synchronized @Nullable String lastCause() {
        return lastCause;
    }
}
