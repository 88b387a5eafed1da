package dev.warren.embedded;

import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.qpid.server.model.AbstractConfiguredObject.DuplicateNameException;
import org.apache.qpid.server.model.ExclusivityPolicy;
import org.apache.qpid.server.model.LifetimePolicy;
import org.apache.qpid.server.model.Queue;
import org.apache.qpid.server.protocol.v0_8.AMQChannel;
import org.apache.qpid.server.queue.QueueEntryIterator;
import org.apache.qpid.server.virtualhost.QueueManagingVirtualHost;

/** Declares, finds and deletes queues for one channel. The empty name is that of the queue it last declared. */
final class Queues {

    private final QueueManagingVirtualHost<?> host;
    private final AMQChannel channel;
    private String lastDeclared = "";

    Queues(QueueManagingVirtualHost<?> host, AMQChannel channel) {
        this.host = host;
        this.channel = channel;
    }

    Optional<Queue<?>> find(String name) {
        Queue<?> queue = host.getAttainedQueue(name.isEmpty() ? lastDeclared : name);
        if (queue != null && !queue.verifySessionAccess(channel)) {
            throw Refusal.locked(name);
        }
        return Optional.ofNullable(queue);
    }

    Queue<?> require(String name) {
        return find(name).orElseThrow(() -> Refusal.notFound("queue", name));
    }

    Queue<?> declare(String name, boolean exclusive, QueueRules rules) {
        if (name.isEmpty()) {
            lastDeclared = "amq.gen-" + UUID.randomUUID();
            return create(lastDeclared, exclusive, rules);
        }
        Queue<?> queue = find(name).orElseGet(() -> {
            Declaration.requireUsable("queue", name);
            return create(name, exclusive, rules);
        });
        if (queue.isExclusive() != exclusive) {
            throw Refusal.locked(name);
        }
        rules.requireEquivalent(queue);
        lastDeclared = name;
        return queue;
    }

    Queue<?> create(String name, boolean exclusive, QueueRules rules) {
        Map<String, Object> attributes = rules.attributes();
        attributes.put(Queue.NAME, name);
        if (exclusive) {
            attributes.put(Queue.EXCLUSIVE, ExclusivityPolicy.CONNECTION);
            attributes.put(Queue.LIFETIME_POLICY, LifetimePolicy.DELETE_ON_CONNECTION_CLOSE);
        }
        try {
            return host.createMessageSource(Queue.class, attributes);
        } catch (DuplicateNameException declaredMeanwhile) {
            return require(name);
        }
    }

    /** Removes the messages that are ready, and leaves those that consumers hold. */
    int purge(String name) {
        Batch batch = new Batch(host);
        int purged = 0;
        for (QueueEntryIterator entries = require(name).queueEntryIterator(); entries.advance(); ) {
            if (entries.getNode().acquire()) {
                batch.remove(entries.getNode());
                batch.commitIfFull();
                purged++;
            }
        }
        batch.commit();
        return purged;
    }

    int delete(String name, boolean ifUnused, boolean ifEmpty) {
        Queue<?> queue = find(name).orElse(null);
        if (queue == null) {
            return 0;
        }
        int ready = queue.getAvailableMessages();
        if (ifUnused && !queue.isUnused()) {
            throw Refusal.precondition(Refusal.describe("queue", name) + " in use");
        }
        if (ifEmpty && ready > 0) {
            throw Refusal.precondition(Refusal.describe("queue", name) + " not empty");
        }
        queue.delete();
        return ready;
    }
}
