package dev.warren.amqp;

import java.util.List;
import java.util.Map;

/** The exchanges, queues and bindings that an endpoint needs. */
public record Topology(List<Exchange> exchanges, List<Queue> queues, List<Binding> bindings) {
    /** Nothing to declare. */
    public static final Topology NONE = new Topology(List.of(), List.of(), List.of());
    /** The queue name that stands for a subscriber's own queue, which gets a new name on each connection. */
    public static final String PRIVATE = "";

    /** An exchange. If {@code typeMatters}, an existing one of another type is a conflict; if not, it is adopted. */
    public record Exchange(
            String name,
            String type,
            boolean typeMatters,
            boolean durable,
            boolean autoDelete,
            Map<String, Object> arguments) {}

    /** A queue. */
    public record Queue(
            String name, boolean durable, boolean exclusive, boolean autoDelete, Map<String, Object> arguments) {}

    /** A binding of a queue to an exchange. */
    public record Binding(String queue, String exchange, String key, Map<String, Object> arguments) {}

    /** Refuses names that AMQP cannot carry. */
    public Topology {
        exchanges.forEach(exchange -> Wire.checkShort("exchange name", exchange.name()));
        queues.forEach(queue -> Wire.checkShort("queue name", queue.name()));
        bindings.forEach(binding -> Wire.checkShort("binding key", binding.key()));
    }

    /** Whether the message's way to a queue depends on something in here. */
    boolean routes(Message message) {
        return message.exchange().isEmpty()
                ? queues.stream().anyMatch(queue -> queue.name().equals(message.routingKey()))
                : exchanges.stream().anyMatch(exchange -> exchange.name().equals(message.exchange()))
                        || bindings.stream()
                                .anyMatch(binding -> binding.exchange().equals(message.exchange()));
    }

    boolean isExclusive(String queueName) {
        return queues.stream()
                .anyMatch(queue -> queue.exclusive() && queue.name().equals(queueName));
    }
}
