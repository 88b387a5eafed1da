package dev.warren.amqp;

import com.rabbitmq.client.Connection;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One endpoint's topology, kept declared until the claim is closed. Any thread may call; calls wait for the broker. */
public final class Claim {
    private final Topologies topologies;
    private final String owner;
    /** Every binding made since the last {@link #prune()}. */
    private final Set<Topology.Binding> bound = new HashSet<>();

    private volatile Topology topology;
    private @Nullable Connection declaredOn;
    private @Nullable Connection privateOn;
    private String privateQueue = Topology.PRIVATE;
    private boolean closed;

    Claim(Topologies topologies, String owner, Topology topology) {
        this.topologies = topologies;
        this.owner = owner;
        this.topology = topology;
    }

    Topology topology() {
        return topology;
    }

    /** Asks for another topology from the next {@link #ensure()} on. A private queue stays. */
    synchronized void change(Topology next) {
        if (!next.equals(topology)) {
            topology = next;
            declaredOn = null;
        }
    }

    /** Declares the topology, unless that has been done since the last reconnect. */
    synchronized void ensure() {
        if (isStale()) {
            declare(true);
        }
    }

    private boolean isStale() {
        return declaredOn == null || !declaredOn.isOpen() || (privateOn != null && !privateOn.isOpen());
    }

    /** Declares whatever has been deleted. */
    synchronized void restore() {
        declare(isStale());
    }

    private void declare(boolean compare) {
        if (closed || topology.equals(Topology.NONE)) {
            return;
        }
        declaredOn = null;
        if (topology.queues().stream().anyMatch(Topology.Queue::exclusive)) {
            Connection consuming = topologies.consuming().connection();
            if (!consuming.equals(privateOn)) {
                // The broker may not have noticed yet that the last queue's connection is dead.
                privateQueue = QueueNames.privateQueue(owner);
                privateOn = consuming;
            }
        }
        try (Declarer shared = topologies.declarer(false);
                Declarer exclusive = topologies.declarer(true)) {
            topology.exchanges().forEach(exchange -> shared.declare(exchange, compare));
            for (Topology.Queue queue : topology.queues()) {
                (queue.exclusive() ? exclusive : shared)
                        .declare(Shelves.orShelf(queue, topologies.declaring()), resolve(queue.name()), compare);
            }
            for (Topology.Binding binding : topology.bindings()) {
                (topology.isExclusive(binding.queue()) ? exclusive : shared).bind(binding, resolve(binding.queue()));
                bound.add(binding);
            }
        }
        declaredOn = topologies.declaring().connection();
    }

    /** A queue's name at the broker. */
    synchronized String resolve(String queue) {
        return queue.equals(Topology.PRIVATE) ? privateQueue : queue;
    }

    /** Removes the bindings that were made for an earlier topology, and that no endpoint asks for any more. */
    synchronized void prune() {
        for (Topology.Binding binding : Set.copyOf(bound)) {
            boolean wanted = binding.queue().equals(Topology.PRIVATE)
                    ? topology.bindings().contains(binding)
                    : topologies.isClaimed(binding);
            if (!wanted) {
                try (Declarer declarer = topologies.declarer(topology.isExclusive(binding.queue()))) {
                    declarer.unbind(binding, resolve(binding.queue()));
                }
                bound.remove(binding);
            }
        }
    }

    /** Stops keeping the topology declared. A private queue is deleted; all else stays. */
    public synchronized void close() {
        closed = true;
        topologies.forget(this);
        if (privateOn != null && privateOn.isOpen() && topology.isExclusive(Topology.PRIVATE)) {
            try (Declarer declarer = topologies.declarer(true)) {
                Topologies.attempt(() -> declarer.delete(privateQueue));
            }
        }
    }
}
