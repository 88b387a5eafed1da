package dev.warren.embedded;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.qpid.server.filter.AMQInvalidArgumentException;
import org.apache.qpid.server.message.InstanceProperties;
import org.apache.qpid.server.model.AbstractConfiguredObject.DuplicateNameException;
import org.apache.qpid.server.model.Binding;
import org.apache.qpid.server.model.Exchange;
import org.apache.qpid.server.model.LifetimePolicy;
import org.apache.qpid.server.model.Queue;
import org.apache.qpid.server.protocol.v0_8.AMQMessage;
import org.apache.qpid.server.queue.BaseQueue;
import org.apache.qpid.server.virtualhost.QueueManagingVirtualHost;

/** Declares exchanges and bindings, and routes by them. */
final class Exchanges {

    private static final List<String> SETTINGS = List.of("type", "durable", "auto_delete");
    private static final Set<String> TYPES = Set.of("direct", "fanout", "topic", "headers");

    private final QueueManagingVirtualHost<?> host;

    Exchanges(QueueManagingVirtualHost<?> host) {
        this.host = host;
    }

    Exchange<?> require(String name) {
        if (name.isEmpty()) {
            throw Refusal.accessRefused("operation not permitted on the default exchange");
        }
        return find(name).orElseThrow(() -> Refusal.notFound("exchange", name));
    }

    void declare(
            String name,
            String type,
            boolean durable,
            boolean autoDelete,
            boolean internal,
            Map<String, Object> arguments) {
        if (!TYPES.contains(type)) {
            throw Refusal.needsRabbit("The exchange type '" + type + "'");
        }
        if (internal || arguments.containsKey("alternate-exchange")) {
            throw Refusal.needsRabbit(internal ? "An internal exchange" : "The exchange argument alternate-exchange");
        }
        Declaration asked = declaration(type, durable, autoDelete);
        if (!name.isEmpty() && find(name).isEmpty()) {
            Declaration.requireUsable("exchange", name);
            create(Map.of(
                    Exchange.NAME,
                    name,
                    // Topics are matched here, so Qpid need not compile their patterns.
                    Exchange.TYPE,
                    type.equals("topic") ? "direct" : type,
                    Exchange.DURABLE,
                    durable,
                    Exchange.LIFETIME_POLICY,
                    autoDelete ? LifetimePolicy.DELETE_ON_NO_LINKS : LifetimePolicy.PERMANENT,
                    Exchange.CONTEXT,
                    asked.context()));
        }
        asked.requireEquivalent(declaration(require(name)), SETTINGS, Refusal.describe("exchange", name));
    }

    void delete(String name, boolean ifUnused) {
        if (name.isEmpty() || name.startsWith("amq.")) {
            throw Refusal.accessRefused("deletion of system " + Refusal.describe("exchange", name) + " not allowed");
        }
        find(name).ifPresent(exchange -> {
            if (ifUnused && exchange.hasBindings()) {
                throw Refusal.precondition(Refusal.describe("exchange", name) + " in use");
            }
            exchange.delete();
        });
    }

    void bind(String name, String key, Map<String, Object> arguments, Queue<?> queue) {
        Exchange<?> exchange = require(name);
        boolean headers = is(exchange, "headers");
        if (headers && !Set.of("all", "any").contains(String.valueOf(arguments.getOrDefault("x-match", "all")))) {
            throw Refusal.needsRabbit("x-match=" + arguments.get("x-match"));
        }
        String stored = bindingKey(exchange, key, arguments);
        // Qpid would expand it as one of its own settings when it next reads the store.
        if (queue.isDurable() && exchange.isDurable() && stored.contains("${")) {
            throw Refusal.needsRabbit("The binding '" + stored + "'");
        }
        try {
            exchange.addBinding(stored, queue, headers ? arguments : Map.of());
        } catch (AMQInvalidArgumentException e) {
            throw Refusal.precondition(String.valueOf(e.getMessage()));
        }
    }

    void unbind(String name, String key, Map<String, Object> arguments, Queue<?> queue) {
        find(name).ifPresent(exchange -> exchange.deleteBinding(bindingKey(exchange, key, arguments), queue));
    }

    /** The queues that take this message, each once. None if its exchange does not exist. */
    List<Queue<?>> route(AMQMessage message) {
        String name = Objects.toString(message.getTo(), "");
        String key = message.getInitialRoutingAddress();
        Stream<String> queues = name.isEmpty()
                ? Stream.of(key)
                : find(name).stream().flatMap(exchange -> destinations(exchange, key, message));
        return queues.distinct()
                .<Queue<?>>map(host::getAttainedQueue)
                .filter(Objects::nonNull)
                .toList();
    }

    private static Stream<String> destinations(Exchange<?> exchange, String key, AMQMessage message) {
        if (is(exchange, "topic")) {
            Topic topic = Topic.of(key);
            return bound(exchange, binding -> topic.matches(binding.getBindingKey()));
        }
        if (is(exchange, "headers")) {
            HeaderMatch headers = new HeaderMatch(message.getMessageHeader());
            return bound(
                    exchange, binding -> headers.matches(Objects.requireNonNullElse(binding.getArguments(), Map.of())));
        }
        return exchange.route(message, key, InstanceProperties.EMPTY).getRoutes().stream()
                .map(BaseQueue::getName);
    }

    private static Stream<String> bound(Exchange<?> exchange, Predicate<Binding> takes) {
        return exchange.getBindings().stream().filter(takes).map(Binding::getDestination);
    }

    private Optional<Exchange<?>> find(String name) {
        return host.getAttainedMessageDestination(name, false) instanceof Exchange<?> exchange
                ? Optional.of(exchange)
                : Optional.empty();
    }

    private void create(Map<String, Object> attributes) {
        try {
            host.createMessageDestination(Exchange.class, attributes);
        } catch (DuplicateNameException ignored) {
            // Declared meanwhile by another channel, and checked like any exchange that exists.
        }
    }

    /** Qpid keeps one binding for a key and a queue, where a headers exchange has one for each set of arguments. */
    private static String bindingKey(Exchange<?> exchange, String key, Map<String, Object> arguments) {
        return is(exchange, "headers") ? key + new TreeMap<>(arguments) : key;
    }

    private static boolean is(Exchange<?> exchange, String type) {
        return declaration(exchange).get("type").filter(type::equals).isPresent();
    }

    private static Declaration declaration(Exchange<?> exchange) {
        return exchange.getName().startsWith("amq.")
                ? declaration(exchange.getType(), true, false)
                : new Declaration(exchange.getContext());
    }

    private static Declaration declaration(String type, boolean durable, boolean autoDelete) {
        return Declaration.of(Map.of("type", type, "durable", durable, "auto_delete", autoDelete));
    }
}
