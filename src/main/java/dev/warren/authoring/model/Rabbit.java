package dev.warren.authoring.model;

import dev.warren.component.Routing;
import java.util.List;
import java.util.stream.Stream;

/** What a {@code spring-rabbitmq:} URI means to the broker, and where the broker would route a message. */
public record Rabbit(Address address) {

    /** The exchange's name, which is empty for the default exchange. */
    public String exchange() {
        return address.path().equals("default") ? "" : address.path();
    }

    /** The exchange's type, or empty text if the URI leaves it open. */
    public String type() {
        return address.option("exchangeType");
    }

    public List<String> queues() {
        return list("queues");
    }

    public List<String> bindingKeys() {
        List<String> keys = list("routingKey");
        return keys.isEmpty() ? List.of("") : keys;
    }

    /** The key that a producer publishes with, unless a header overrides it. */
    public String publishKey() {
        String key = address.option("routingKey");
        return key.isEmpty() && exchange().isEmpty() && queues().size() == 1 ? queues().get(0) : key;
    }

    public boolean isInOut() {
        return address.option("exchangePattern").equalsIgnoreCase("InOut");
    }

    /** Whether a publish gets to the queues of this URI. On a headers exchange it is taken to. */
    public boolean receives(String toExchange, String exchangeType, String key) {
        if (toExchange.isEmpty()) {
            return queues().contains(key);
        }
        return toExchange.equals(exchange())
                && bindingKeys().stream().anyMatch(bound -> Routing.takesKey(exchangeType, bound, key));
    }

    private List<String> list(String option) {
        return Stream.of(address.option(option).split(",", -1))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }
}
