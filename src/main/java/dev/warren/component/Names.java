package dev.warren.component;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.camel.component.springrabbit.SpringRabbitMQHelper;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code spring-rabbitmq:} URI names at the broker.
 *
 * @param exchange empty for the default exchange
 * @param queues a consumer with none has a private one
 */
public record Names(String exchange, List<String> queues, String routingKey) {
    /** Reads a URI's path, and its options {@code queues} and {@code routingKey}. */
    public static Names of(String path, @Nullable String queues, @Nullable String routingKey) {
        return new Names(
                exchange(path),
                list(Objects.requireNonNullElse(queues, "")).stream()
                        .filter(name -> !name.isEmpty())
                        .toList(),
                Objects.requireNonNullElse(routingKey, ""));
    }

    static String exchange(String path) {
        return SpringRabbitMQHelper.isDefaultExchange(path) ? "" : path;
    }

    /** The keys with which a consumer binds. */
    public List<String> bindingKeys() {
        return list(routingKey);
    }

    /** The key with which a producer publishes. On the default exchange it may be given as the only queue. */
    public String publishKey() {
        return routingKey.isEmpty() && exchange.isEmpty() && queues.size() == 1 ? queues.get(0) : routingKey;
    }

    /** Whether two producers may reach one queue. Only the default exchange's keys tell, and an empty one comes by header. */
    boolean mayShareQueue(Names other) {
        return exchange.equals(other.exchange)
                && (!exchange.isEmpty()
                        || publishKey().isEmpty()
                        || other.publishKey().isEmpty()
                        || publishKey().equals(other.publishKey()));
    }

    private static List<String> list(String commaSeparated) {
        return Arrays.stream(commaSeparated.split(","))
                .map(String::strip)
                .distinct()
                .toList();
    }
}
