package dev.warren.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.qpid.server.model.Queue;
import org.apache.qpid.server.protocol.v0_8.AMQShortString;
import org.apache.qpid.server.queue.PriorityQueue;
import org.apache.qpid.server.store.MessageDurability;
import org.jspecify.annotations.Nullable;

/** What a queue's declaration asks of the broker. */
record QueueRules(Declaration declaration) {

    private static final String DURABLE = "durable";
    private static final String AUTO_DELETE = "auto_delete";
    private static final String TYPE = "x-queue-type";
    private static final String TTL = "x-message-ttl";
    private static final String MAX_LENGTH = "x-max-length";
    private static final String OVERFLOW = "x-overflow";
    private static final String MAX_PRIORITY = "x-max-priority";
    private static final String DELIVERY_LIMIT = "x-delivery-limit";
    private static final String SINGLE_ACTIVE = "x-single-active-consumer";
    private static final String DEAD_EXCHANGE = "x-dead-letter-exchange";
    private static final String DEAD_KEY = "x-dead-letter-routing-key";

    /** The settings that have an effect. RabbitMQ's others tune its storage and replication, and are ignored. */
    private static final List<String> KEPT = List.of(
            DURABLE,
            AUTO_DELETE,
            TYPE,
            TTL,
            MAX_LENGTH,
            OVERFLOW,
            MAX_PRIORITY,
            DELIVERY_LIMIT,
            SINGLE_ACTIVE,
            DEAD_EXCHANGE,
            DEAD_KEY);

    private static final long DEFAULT_DELIVERY_LIMIT = 20;

    static QueueRules of(Queue<?> queue) {
        return new QueueRules(new Declaration(queue.getContext()));
    }

    /** Refuses what RabbitMQ refuses, and what only RabbitMQ can do. */
    static QueueRules asked(
            String queue, boolean durable, boolean exclusive, boolean autoDelete, Map<String, Object> arguments) {
        String subject = Refusal.describe("queue", queue);
        requireSupported(arguments);
        requireValid(arguments, subject);
        Map<String, Object> settings = new HashMap<>(arguments);
        settings.keySet().retainAll(KEPT);
        settings.put(DURABLE, durable && !exclusive);
        settings.put(AUTO_DELETE, autoDelete);
        settings.putIfAbsent(TYPE, "classic");
        QueueRules rules = new QueueRules(Declaration.of(settings));
        if (rules.isQuorum() && (!durable || exclusive || autoDelete)) {
            String property = autoDelete ? "auto-delete" : exclusive ? "exclusive-owner" : "non-durable";
            throw Refusal.precondition("invalid property '" + property + "' for " + subject);
        }
        String foreign = rules.isQuorum() ? MAX_PRIORITY : DELIVERY_LIMIT;
        if (arguments.containsKey(foreign)) {
            throw Refusal.precondition("invalid arg '" + foreign + "' for " + subject + " of its queue type");
        }
        return rules;
    }

    void requireEquivalent(Queue<?> existing) {
        declaration.requireEquivalent(of(existing).declaration, KEPT, Refusal.describe("queue", existing.getName()));
    }

    /** What Qpid itself does about these rules. */
    Map<String, Object> attributes() {
        Map<String, Object> attributes = new HashMap<>();
        attributes.put(Queue.CONTEXT, declaration.context());
        attributes.put(Queue.DURABLE, is(DURABLE, "true"));
        if (isQuorum()) {
            attributes.put(Queue.MESSAGE_DURABILITY, MessageDurability.ALWAYS);
        }
        if (is(SINGLE_ACTIVE, "true")) {
            attributes.put(Queue.MAXIMUM_LIVE_CONSUMERS, 1);
        }
        // Qpid centres its levels on 5, so it takes this many to tell apart all from 0 to the maximum.
        number(MAX_PRIORITY)
                .ifPresent(max -> attributes.put(PriorityQueue.PRIORITIES, Math.max(10, 2 * max.intValue())));
        return attributes;
    }

    boolean isQuorum() {
        return is(TYPE, "quorum");
    }

    boolean isAutoDelete() {
        return is(AUTO_DELETE, "true");
    }

    boolean rejectsWhenFull() {
        return is(OVERFLOW, "reject-publish");
    }

    Optional<Long> maxLength() {
        return number(MAX_LENGTH);
    }

    Optional<Long> ttl() {
        return number(TTL);
    }

    Optional<String> deadLetterExchange() {
        return declaration.get(DEAD_EXCHANGE);
    }

    Optional<String> deadLetterKey() {
        return declaration.get(DEAD_KEY);
    }

    boolean isOverDeliveryLimit(int returns) {
        long limit = number(DELIVERY_LIMIT).orElse(DEFAULT_DELIVERY_LIMIT);
        return isQuorum() && limit >= 0 && returns > limit;
    }

    private boolean is(String name, String value) {
        return declaration.get(name).filter(value::equals).isPresent();
    }

    private Optional<Long> number(String name) {
        return declaration.get(name).map(Long::valueOf);
    }

    private static void requireSupported(Map<String, Object> arguments) {
        for (String name : List.of("x-expires", "x-max-length-bytes")) {
            if (arguments.containsKey(name)) {
                throw Refusal.needsRabbit("The queue argument " + name);
            }
        }
        if ("stream".equals(arguments.get(TYPE))) {
            throw Refusal.needsRabbit("A stream");
        }
        if ("reject-publish-dlx".equals(arguments.get(OVERFLOW))) {
            throw Refusal.needsRabbit("x-overflow=reject-publish-dlx");
        }
        if (arguments.get(MAX_PRIORITY) instanceof Number max && max.longValue() > Byte.MAX_VALUE) {
            throw Refusal.needsRabbit("An x-max-priority above " + Byte.MAX_VALUE);
        }
    }

    private static void requireValid(Map<String, Object> arguments, String subject) {
        arguments.forEach((name, value) -> {
            boolean whole = value instanceof Long
                    || value instanceof Integer
                    || value instanceof Short
                    || value instanceof Byte;
            boolean valid = switch (name) {
                case TTL, MAX_LENGTH, MAX_PRIORITY -> whole && ((Number) value).longValue() >= 0;
                case DELIVERY_LIMIT -> whole;
                case TYPE -> "classic".equals(value) || "quorum".equals(value);
                case OVERFLOW -> "drop-head".equals(value) || "reject-publish".equals(value);
                case SINGLE_ACTIVE -> value instanceof Boolean;
                case DEAD_EXCHANGE -> isName(value);
                case DEAD_KEY -> isName(value) && arguments.containsKey(DEAD_EXCHANGE);
                default -> true;
            };
            if (!valid) {
                throw Refusal.precondition("invalid arg '" + name + "' for " + subject + ": " + value);
            }
        });
    }

    private static boolean isName(@Nullable Object value) {
        return value instanceof String name && name.getBytes(UTF_8).length <= AMQShortString.MAX_LENGTH;
    }
}
