package dev.warren.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The settings with which a queue or an exchange was declared, by RabbitMQ's names. Qpid stores them as the object's
 * context, URL-encoded so that it expands nothing in them.
 */
record Declaration(Map<String, String> context) {

    private static final String PREFIX = "warren.";

    static Declaration of(Map<String, Object> settings) {
        Map<String, String> context = new LinkedHashMap<>();
        settings.forEach((name, value) -> context.put(PREFIX + name, URLEncoder.encode(String.valueOf(value), UTF_8)));
        return new Declaration(context);
    }

    /** Refuses a new name that RabbitMQ reserves, or that Qpid would take for its own. */
    static void requireUsable(String kind, String name) {
        if (name.startsWith("amq.")) {
            throw Refusal.accessRefused(kind + " name '" + name + "' contains reserved prefix 'amq.*'");
        }
        if (name.isBlank() || name.contains("${") || (kind.equals("exchange") && name.startsWith("qpid."))) {
            throw Refusal.needsRabbit("The " + kind + " name '" + name + "'");
        }
    }

    Optional<String> get(String name) {
        return Optional.ofNullable(context.get(PREFIX + name)).map(value -> URLDecoder.decode(value, UTF_8));
    }

    void requireEquivalent(Declaration current, List<String> settings, String subject) {
        for (String name : settings) {
            if (!get(name).equals(current.get(name))) {
                throw Refusal.precondition("inequivalent arg '%s' for %s: received %s but current is %s"
                        .formatted(name, subject, quote(name), current.quote(name)));
            }
        }
    }

    private String quote(String name) {
        return get(name).map(value -> "'" + value + "'").orElse("none");
    }
}
