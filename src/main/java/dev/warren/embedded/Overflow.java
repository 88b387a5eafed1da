package dev.warren.embedded;

import org.apache.qpid.server.model.Queue;
import org.apache.qpid.server.queue.QueueEntry;
import org.apache.qpid.server.queue.QueueEntryIterator;

/** Keeps a queue within its {@code x-max-length}, which counts the messages that are ready. */
final class Overflow {

    private Overflow() {}

    /** Whether the queue is full and rejects one more. To tell, what the batch holds is committed first. */
    static boolean rejects(Queue<?> queue, Batch batch) {
        QueueRules rules = QueueRules.of(queue);
        if (!rules.rejectsWhenFull() || rules.maxLength().isEmpty()) {
            return false;
        }
        batch.commit();
        return backlog(queue) >= rules.maxLength().get();
    }

    static void dropHead(Queue<?> queue) {
        QueueRules rules = QueueRules.of(queue);
        if (rules.rejectsWhenFull() || rules.maxLength().isEmpty()) {
            return;
        }
        QueueEntryIterator entries = queue.queueEntryIterator();
        while (backlog(queue) > rules.maxLength().get() && entries.advance()) {
            QueueEntry oldest = entries.getNode();
            if (oldest.acquire()) {
                Batch.alone(oldest, batch -> DeadLetter.send(oldest, "maxlen", batch));
            }
        }
    }

    /** Qpid's consumers fetch a moment later what RabbitMQ would have handed them at once. That is no backlog. */
    private static long backlog(Queue<?> queue) {
        return queue.getAvailableMessages()
                - Subscription.of(queue).mapToLong(Subscription::room).sum();
    }
}
