package dev.warren.component;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The broker's rules for which binding takes which message. */
public final class Routing {

    private Routing() {}

    /** The type of an exchange that every broker has, or empty text for any other. */
    public static String standardType(String exchange) {
        return switch (exchange) {
            case "amq.direct" -> "direct";
            case "amq.fanout" -> "fanout";
            case "amq.topic", "amq.rabbitmq.trace", "amq.rabbitmq.log", "amq.rabbitmq.event" -> "topic";
            case "amq.match", "amq.headers" -> "headers";
            default -> "";
        };
    }

    /** Whether a binding's key lets a message's key through. An exchange of no known type is taken to be direct. */
    public static boolean takesKey(String exchangeType, String bindingKey, String key) {
        return !readsKey(exchangeType)
                || (exchangeType.equals("topic") ? matches(bindingKey, key) : bindingKey.equals(key));
    }

    /** Whether keys are known to decide what an exchange of that type routes. */
    public static boolean readsKey(String exchangeType) {
        return exchangeType.isEmpty() || exchangeType.equals("direct") || exchangeType.equals("topic");
    }

    /** Whether a binding to a headers exchange, with these arguments, takes a message with these headers. */
    public static boolean takesHeaders(Map<String, Object> wanted, Map<String, Object> headers) {
        String rule = String.valueOf(wanted.get("x-match"));
        Stream<String> names = wanted.keySet().stream()
                .filter(name -> !name.equals("x-match") && (rule.endsWith("-with-x") || !name.startsWith("x-")));
        Predicate<String> equal = name -> Objects.equals(wanted.get(name), headers.get(name));
        return rule.startsWith("any") ? names.anyMatch(equal) : names.allMatch(equal);
    }

    /** In a topic's pattern, {@code *} stands for one word of a key, and {@code #} for any number. */
    private static boolean matches(String pattern, String key) {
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
}
