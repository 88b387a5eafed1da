package dev.warren.authoring.model;

import dev.warren.component.Names;
import dev.warren.component.Routing;

/** What a {@code spring-rabbitmq:} URI means to the broker, and where the broker would route a message. */
public record Rabbit(Address address) {

    public Names names() {
        return Names.of(address.path(), address.option("queues"), address.option("routingKey"));
    }

    /** The exchange's type, or empty text if the URI leaves it open. */
    public String type() {
        return address.option("exchangeType");
    }

    public boolean isInOut() {
        return address.option("exchangePattern").equalsIgnoreCase("InOut");
    }

    /** Whether a publish gets to the queues of this URI. On a headers exchange it is taken to. */
    public boolean receives(String toExchange, String exchangeType, String key) {
        if (toExchange.isEmpty()) {
            return names().queues().contains(key);
        }
        return toExchange.equals(names().exchange())
                && names().bindingKeys().stream().anyMatch(bound -> Routing.takesKey(exchangeType, bound, key));
    }
}
