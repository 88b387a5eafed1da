package dev.warren.component;

import dev.warren.amqp.Intake;
import dev.warren.amqp.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.camel.Endpoint;
import org.apache.camel.component.springrabbit.SpringRabbitMQConstants;
import org.apache.camel.util.StringHelper;
import org.jspecify.annotations.Nullable;

/** Works out the exchanges, queues and bindings that an endpoint's options ask for. */
record Declarations(WarrenEndpoint endpoint) {
    private static final String QUEUE_TYPE = "x-queue-type";
    private static final List<String> PREFIXES =
            List.of("consumer.", "exchange.", "queue.", "binding.", "dlq.exchange.", "dlq.queue.", "dlq.binding.");
    private static final Set<String> EXCHANGE_TYPES = Set.of("direct", "fanout", "topic", "headers");
    private static final Set<String> NUMBERS = Set.of(
            "x-message-ttl",
            "x-expires",
            "x-max-length",
            "x-max-length-bytes",
            "x-max-priority",
            "x-delivery-limit",
            "x-priority",
            "x-consumer-timeout",
            "x-quorum-initial-group-size",
            "x-quorum-target-group-size",
            "x-initial-cluster-size",
            "x-queue-version",
            "x-stream-max-segment-size-bytes");
    private static final Set<String> FLAGS =
            Set.of("durable", "exclusive", "autoDelete", "x-single-active-consumer", "x-cancel-on-ha-failover");
    /** Arguments that a quorum queue refuses, and that so ask for a classic one. */
    private static final Set<String> CLASSIC_ONLY = Set.of("x-max-priority", "x-queue-mode", "x-queue-version");

    void validate() {
        for (String name : endpoint.getArgs().keySet()) {
            if (PREFIXES.stream().noneMatch(name::startsWith)) {
                throw new IllegalArgumentException(
                        "The option arg." + name + " must go on after arg. with one of " + PREFIXES + ".");
            }
        }
        for (String type : List.of(endpoint.getExchangeType(), endpoint.getDeadLetterExchangeType())) {
            if (!EXCHANGE_TYPES.contains(type) && !type.startsWith("x-")) {
                throw new IllegalArgumentException(
                        "exchangeType must be direct, fanout, topic, headers or a plugin's x-..., not '" + type + "'.");
            }
        }
        StockOptions.refuse(
                "deadLetterQueue or deadLetterRoutingKey on its own",
                deadLetters() == null
                        && (endpoint.getDeadLetterQueue() != null || endpoint.getDeadLetterRoutingKey() != null),
                "add deadLetterExchange");
        PREFIXES.forEach(this::arguments);
        declare(endpoint.names().queues(), List.of(), true);
    }

    Topology forConsumer() {
        Names names = endpoint.names();
        List<String> queues = names.queues();
        if (queues.isEmpty()
                && (names.exchange().isEmpty()
                        || !endpoint.isAutoDeclare()
                        || endpoint.isSkipDeclareQueue()
                        || endpoint.isSkipBindQueue())) {
            throw new IllegalArgumentException("This consumer would get no message, since it neither names a queue nor"
                    + " binds one of its own to an exchange. Add queues=NAME.");
        }
        return endpoint.isAutoDeclare()
                ? declare(queues.isEmpty() ? List.of(Topology.PRIVATE) : queues, names.bindingKeys(), true)
                : Topology.NONE;
    }

    /** A producer declares what its URI describes, and never a queue that nobody could name. */
    Topology forProducer() {
        boolean asked = endpoint.isAutoDeclareProducer();
        if (!endpoint.isAutoDeclare() || (!asked && endpoint.gives("autoDeclareProducer"))) {
            return Topology.NONE;
        }
        Names names = endpoint.names();
        boolean described = endpoint.gives("exchangeType")
                || !names.queues().isEmpty()
                || !arguments("exchange.").isEmpty();
        return asked || described
                ? declare(
                        names.queues(),
                        List.of(names.publishKey()),
                        !names.queues().isEmpty())
                : Topology.NONE;
    }

    private Topology declare(List<String> queueNames, List<String> keys, boolean withDeadLetters) {
        List<Topology.Exchange> exchanges = new ArrayList<>();
        List<Topology.Queue> queues = new ArrayList<>();
        List<Topology.Binding> bindings = new ArrayList<>();
        String exchange = endpoint.names().exchange();
        if (!exchange.isEmpty() && !endpoint.isSkipDeclareExchange()) {
            exchanges.add(describing(other -> other.describesExchange(exchange)).exchange());
        }
        for (String name : queueNames) {
            if (!endpoint.isSkipDeclareQueue()) {
                queues.add(queue(
                        name, describing(other -> other.describesQueue(name)).queueArguments()));
            }
            if (!exchange.isEmpty() && !endpoint.isSkipBindQueue()) {
                keys.forEach(key -> bindings.add(new Topology.Binding(name, exchange, key, arguments("binding."))));
            }
        }
        Intake.DeadLetters dead = deadLetters();
        if (withDeadLetters && dead != null && endpoint.getDeadLetterExchange() != null) {
            String deadQueue = endpoint.getDeadLetterQueue();
            if (deadQueue != null) {
                queues.add(queue(deadQueue, arguments("dlq.queue.")));
            }
            if (!dead.exchange().isEmpty()) {
                exchanges.add(exchange(
                        dead.exchange(),
                        endpoint.getDeadLetterExchangeType(),
                        "deadLetterExchangeType",
                        arguments("dlq.exchange.")));
                if (deadQueue != null) {
                    deadLetterKeys(dead, queueNames, keys)
                            .forEach(key -> bindings.add(
                                    new Topology.Binding(deadQueue, dead.exchange(), key, arguments("dlq.binding."))));
                }
            }
        }
        return new Topology(exchanges, queues, bindings);
    }

    /**
     * This endpoint if it describes something, and else another that does. Whichever starts first declares it, and
     * producers start before consumers.
     */
    private Declarations describing(Predicate<Declarations> describes) {
        if (describes.test(this)) {
            return this;
        }
        for (Endpoint other : endpoint.getCamelContext().getEndpoints()) {
            if (other instanceof WarrenEndpoint sibling
                    && Objects.equals(sibling.getConnectionFactory(), endpoint.getConnectionFactory())
                    && describes.test(new Declarations(sibling))) {
                return new Declarations(sibling);
            }
        }
        return this;
    }

    // These two are asked of every endpoint for every declaration, so each begins with its quickest test.
    private boolean describesExchange(String name) {
        return name.equals(endpoint.getExchangeName()) && endpoint.gives("exchangeType");
    }

    private boolean describesQueue(String name) {
        String queues = endpoint.getQueues();
        return queues != null
                && queues.contains(name)
                && endpoint.names().queues().contains(name)
                && !queueArguments().isEmpty();
    }

    private Topology.Exchange exchange() {
        return exchange(
                endpoint.names().exchange(), endpoint.getExchangeType(), "exchangeType", arguments("exchange."));
    }

    /** With no key of their own, dead letters keep the keys by which messages reach the queues. */
    private static Stream<String> deadLetterKeys(Intake.DeadLetters dead, List<String> queues, List<String> keys) {
        return dead.key() != null
                ? Stream.of(dead.key())
                : Stream.concat(keys.stream(), queues.stream()).distinct();
    }

    private Topology.Exchange exchange(String name, String type, String typeOption, Map<String, Object> arguments) {
        boolean durable = flag(arguments, "durable", true);
        boolean autoDelete = flag(arguments, "autoDelete", false);
        return new Topology.Exchange(name, type, endpoint.gives(typeOption), durable, autoDelete, arguments);
    }

    private static Topology.Queue queue(String name, Map<String, Object> arguments) {
        boolean isPrivate = name.equals(Topology.PRIVATE);
        boolean exclusive = flag(arguments, "exclusive", false) || isPrivate;
        boolean durable = flag(arguments, "durable", !exclusive);
        // A private queue goes with its connection. Until then it must outlive its consumers, for a reload.
        boolean autoDelete = flag(arguments, "autoDelete", false) && !isPrivate;
        boolean classic = !durable
                || exclusive
                || autoDelete
                || arguments.keySet().stream().anyMatch(CLASSIC_ONLY::contains)
                || "reject-publish-dlx".equals(arguments.get("x-overflow"));
        Object type = arguments.computeIfAbsent(QUEUE_TYPE, unused -> classic ? "classic" : "quorum");
        if (!Set.of("classic", "quorum", "stream").contains(type)) {
            throw new IllegalArgumentException("x-queue-type must be quorum, classic or stream, not '" + type + "'.");
        }
        if (!type.equals("classic") && (!durable || exclusive || autoDelete)) {
            throw new IllegalArgumentException(
                    "A " + type + " queue must be named, durable, shared and not auto-deleted."
                            + " Use arg.queue.x-queue-type=classic.");
        }
        return new Topology.Queue(name, durable, exclusive, autoDelete, arguments);
    }

    Map<String, Object> queueArguments() {
        Map<String, Object> arguments = arguments("queue.");
        if (endpoint.getDeadLetterExchange() != null) {
            arguments.put(
                    SpringRabbitMQConstants.DEAD_LETTER_EXCHANGE, Names.exchange(endpoint.getDeadLetterExchange()));
        }
        if (endpoint.getDeadLetterRoutingKey() != null
                && arguments.containsKey(SpringRabbitMQConstants.DEAD_LETTER_EXCHANGE)) {
            arguments.put(SpringRabbitMQConstants.DEAD_LETTER_ROUTING_KEY, endpoint.getDeadLetterRoutingKey());
        }
        return arguments;
    }

    /** The route's own dead-letter exchange, by option or by queue argument. */
    Intake.@Nullable DeadLetters deadLetters() {
        Map<String, Object> arguments = queueArguments();
        Object exchange = arguments.get(SpringRabbitMQConstants.DEAD_LETTER_EXCHANGE);
        Object key = arguments.get(SpringRabbitMQConstants.DEAD_LETTER_ROUTING_KEY);
        return exchange == null
                ? null
                : new Intake.DeadLetters(exchange.toString(), key == null ? null : key.toString());
    }

    /** The {@code arg.} options with that prefix, with the types that the broker expects. */
    Map<String, Object> arguments(String prefix) {
        Map<String, Object> arguments = new HashMap<>();
        endpoint.getArgs().forEach((option, value) -> {
            if (option.startsWith(prefix)) {
                String name = withDashes(option.substring(prefix.length()));
                // The arguments of a binding are matched against headers, whatever they are called.
                arguments.put(name, prefix.endsWith("binding.") ? value : typed(option, name, value));
            }
        });
        return arguments;
    }

    /** Camel's YAML DSL turns the keys under {@code parameters} into camel case: x-queue-type into xQueueType. */
    private static String withDashes(String name) {
        return name.matches("x\\p{Upper}\\w*") ? StringHelper.camelCaseToDash(name) : name;
    }

    private static Object typed(String option, String name, Object value) {
        String text = value.toString();
        boolean whole = text.matches("-?\\d{1,18}");
        if (NUMBERS.contains(name) || (whole && name.equals("x-stream-offset"))) {
            if (!whole) {
                throw new IllegalArgumentException("arg." + option + " must be a whole number, not '" + text + "'.");
            }
            return Long.valueOf(text);
        }
        if (FLAGS.contains(name)) {
            if (!text.matches("(?i)true|false")) {
                throw new IllegalArgumentException("arg." + option + " must be true or false, not '" + text + "'.");
            }
            return Boolean.valueOf(text);
        }
        return value;
    }

    private static boolean flag(Map<String, Object> arguments, String name, boolean otherwise) {
        return arguments.remove(name) instanceof Boolean value ? value : otherwise;
    }
}
