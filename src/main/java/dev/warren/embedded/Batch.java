package dev.warren.embedded;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.qpid.server.message.MessageReference;
import org.apache.qpid.server.model.Queue;
import org.apache.qpid.server.protocol.v0_8.AMQMessage;
import org.apache.qpid.server.queue.QueueEntry;
import org.apache.qpid.server.store.MessageEnqueueRecord;
import org.apache.qpid.server.store.Transaction;
import org.apache.qpid.server.virtualhost.QueueManagingVirtualHost;
import org.jspecify.annotations.Nullable;

/**
 * Changes to queues that reach the disk in one transaction, and take effect, in order, only after it. A batch belongs
 * to one thread.
 */
final class Batch {

    /** Keeps Derby's row locks from escalating to table locks. */
    private static final int FULL = 500;

    private final QueueManagingVirtualHost<?> host;
    private final Runnable onFirstChange;
    private final List<Runnable> effects = new ArrayList<>();
    private @Nullable Transaction transaction;

    Batch(QueueManagingVirtualHost<?> host) {
        this(host, () -> {});
    }

    Batch(QueueManagingVirtualHost<?> host, Runnable onFirstChange) {
        this.host = host;
        this.onFirstChange = onFirstChange;
    }

    /** Makes one change, with a batch of its own. */
    static void alone(QueueEntry entry, Consumer<Batch> change) {
        Batch batch = new Batch(entry.getQueue().getVirtualHost());
        change.accept(batch);
        batch.commit();
    }

    /** Adds the message, unless the queue is full and rejects it. */
    boolean add(Queue<?> queue, AMQMessage message) {
        if (Overflow.rejects(queue, this)) {
            return false;
        }
        MessageEnqueueRecord stored = queue.getMessageDurability().persist(message.isPersistent())
                ? transaction().enqueueMessage(queue, message)
                : null;
        MessageReference<AMQMessage> reference = message.newReference();
        then(() -> {
            queue.enqueue(message, entry -> Expiry.watch((QueueEntry) entry), stored);
            reference.release();
            Overflow.dropHead(queue);
        });
        return true;
    }

    /** Removes an entry that the caller has acquired. */
    void remove(QueueEntry entry) {
        if (entry.getEnqueueRecord() != null) {
            transaction().dequeueMessage(entry.getEnqueueRecord());
        }
        then(entry::delete);
    }

    /** Runs the effect once all changes so far are stored. */
    void then(Runnable effect) {
        if (effects.isEmpty()) {
            onFirstChange.run();
        }
        effects.add(effect);
    }

    void commitIfFull() {
        if (effects.size() >= FULL) {
            commit();
        }
    }

    void commit() {
        List<Runnable> due = List.copyOf(effects);
        Transaction open = transaction;
        // Forgotten first: if the store fails, nothing may be confirmed, now or by a later commit.
        effects.clear();
        transaction = null;
        if (open != null) {
            open.commitTran();
        }
        due.forEach(Runnable::run);
    }

    private Transaction transaction() {
        if (transaction == null) {
            transaction = host.getMessageStore().newTransaction();
        }
        return transaction;
    }
}
