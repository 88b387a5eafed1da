package dev.warren.amqp;

import com.rabbitmq.client.Connection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Declares retry and dead queues when they are first needed. Any thread may call; calls wait for the broker. */
final class Shelves {
    private static final Map<String, Object> QUORUM = Map.of("x-queue-type", "quorum");

    private final Topologies topologies;
    private final Set<String> declared = ConcurrentHashMap.newKeySet();

    Shelves(Topologies topologies) {
        this.topologies = topologies;
    }

    void ensure(String queue) {
        if (declared.contains(queue)) {
            return;
        }
        Topology.Queue shelf = shelf(queue, topologies.declaring().connection());
        try (Declarer declarer = topologies.declarer(false)) {
            declarer.declare(shelf, queue, false);
        }
        declared.add(queue);
    }

    /** A route that reads a dead queue, and gives it no arguments of its own, declares it as Warren does. */
    static Topology.Queue orShelf(Topology.Queue queue, Link link) {
        return QueueNames.isDead(queue.name()) && queue.arguments().equals(QUORUM)
                ? shelf(queue.name(), link.connection())
                : queue;
    }

    private static Topology.Queue shelf(String name, Connection connection) {
        Map<String, Object> arguments = new HashMap<>(QUORUM);
        // If a policy gives the queue a length limit, the default would drop the oldest message.
        arguments.put("x-overflow", "reject-publish");
        if (hasDefaultDeliveryLimit(connection)) {
            // Waiting messages are handed back at each stop, and dead ones at each listing.
            arguments.put("x-delivery-limit", -1);
        }
        return new Topology.Queue(name, true, false, false, arguments);
    }

    /** Before 4.0, RabbitMQ had no limit unless it was given one, and refused a negative one. */
    private static boolean hasDefaultDeliveryLimit(Connection connection) {
        return !String.valueOf(connection.getServerProperties().get("version")).startsWith("3.");
    }

    /** The queue may have been deleted. */
    void doubt(String queue) {
        declared.remove(queue);
    }
}
