package dev.warren.authoring.model;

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
                && switch (exchangeType) {
                    case "", "direct" -> bindingKeys().contains(key);
                    case "topic" -> bindingKeys().stream().anyMatch(pattern -> matchesTopic(pattern, key));
                    default -> true;
                };
    }

    private static boolean matchesTopic(String pattern, String key) {
        List<String> words = words(key);
        // matched[n]: the pattern so far matches exactly the first n words.
        boolean[] matched = new boolean[words.size() + 1];
        matched[0] = true;
        for (String part : words(pattern)) {
            boolean[] next = new boolean[matched.length];
            for (int n = 0; n < next.length; n++) {
                next[n] = part.equals("#")
                        ? matched[n] || (n > 0 && next[n - 1])
                        : n > 0 && matched[n - 1] && (part.equals("*") || part.equals(words.get(n - 1)));
            }
            matched = next;
        }
        return matched[words.size()];
    }

    private static List<String> words(String key) {
        return key.isEmpty() ? List.of() : List.of(key.split("\\.", -1));
    }

    private List<String> list(String option) {
        return Stream.of(address.option(option).split(",", -1))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }
}
