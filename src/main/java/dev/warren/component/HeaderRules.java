package dev.warren.component;

import com.rabbitmq.client.LongString;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.camel.component.springrabbit.SpringRabbitMQHeaderFilterStrategy;
import org.apache.camel.spi.HeaderFilterStrategy;
import org.jspecify.annotations.Nullable;

/** Which headers cross between AMQP and Camel, and as what. */
final class HeaderRules {
    /**
     * Camel's own headers steer its components, so a sender must not be able to set them, in any case of letters. A
     * word that merely starts alike, such as {@code camelot} or {@code camel-id}, is an ordinary header.
     */
    private static final int CAMEL_NAME = 10;

    private static final Set<String> BROKERS = Set.of(
            "x-death",
            "x-first-death-exchange",
            "x-first-death-queue",
            "x-first-death-reason",
            "x-last-death-exchange",
            "x-last-death-queue",
            "x-last-death-reason",
            "x-delivery-count",
            "x-acquired-count",
            "x-stream-offset",
            "x-received-from",
            "x-routed-by",
            "timestamp_in_ms");
    private static final int DECIMAL_BITS = 31;
    private static final int DECIMAL_SCALE = 255;

    private HeaderRules() {}

    static boolean isCamels(String name) {
        if (name.length() < CAMEL_NAME || !name.regionMatches(true, 0, "camel", 0, 5)) {
            return name.regionMatches(true, 0, "org.apache.camel.", 0, 17);
        }
        for (int i = 5; i < CAMEL_NAME; i++) {
            if (name.charAt(i) != '.' && !Character.isLetterOrDigit(name.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    /** Whether the broker wrote the header about the last hop. */
    static boolean isBrokers(String name) {
        return BROKERS.contains(name);
    }

    /** Whether the header holds further routing keys, which would copy a forwarded message again. */
    static boolean routes(String name) {
        return name.equals("CC") || name.equals("BCC");
    }

    /** Whether the header describes the body in the manner of HTTP, for which AMQP has properties. */
    static boolean describesBody(String name) {
        return name.regionMatches(true, 0, "content-", 0, 8) && name.matches("(?i)content-(type|length|encoding)");
    }

    /** The application's own filter, if it has given the component one. */
    static @Nullable HeaderFilterStrategy ownFilter(WarrenEndpoint endpoint) {
        HeaderFilterStrategy filter = endpoint.getComponent().getHeaderFilterStrategy();
        return filter == null || filter.getClass() == SpringRabbitMQHeaderFilterStrategy.class ? null : filter;
    }

    /** A received value as a route wants it. A long string that is not UTF-8 stays as it is, and keeps its bytes. */
    static @Nullable Object toCamel(@Nullable Object value) {
        if (value instanceof LongString bytes) {
            String text = new String(bytes.getBytes(), StandardCharsets.UTF_8);
            return text.indexOf('\uFFFD') < 0 ? text : value;
        }
        if (value instanceof List<?> list) {
            return list.stream().map(HeaderRules::toCamel).toList();
        }
        if (value instanceof Map<?, ?> table) {
            Map<String, @Nullable Object> plain = new LinkedHashMap<>();
            table.forEach((name, nested) -> plain.put(String.valueOf(name), toCamel(nested)));
            return plain;
        }
        return value;
    }

    /** A route's value as AMQP can carry it. What it has no type for goes as text. */
    static @Nullable Object toAmqp(@Nullable Object value) {
        if (value == null
                || value instanceof String
                || value instanceof Integer
                || value instanceof Long
                || value instanceof Boolean
                || value instanceof Double
                || value instanceof Float
                || value instanceof Short
                || value instanceof Byte
                || value instanceof byte[]
                || value instanceof Date
                || value instanceof LongString) {
            return value;
        }
        if (value instanceof BigDecimal decimal) {
            boolean fits = decimal.scale() >= 0
                    && decimal.scale() <= DECIMAL_SCALE
                    && decimal.unscaledValue().bitLength() <= DECIMAL_BITS;
            return fits ? decimal : decimal.toString();
        }
        if (value instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> table = new LinkedHashMap<>();
            map.forEach((name, nested) -> table.put(String.valueOf(name), toAmqp(nested)));
            return table;
        }
        if (value instanceof Collection<?> items) {
            return items.stream().map(HeaderRules::toAmqp).toList();
        }
        return value instanceof Object[] array ? toAmqp(Arrays.asList(array)) : value.toString();
    }
}
