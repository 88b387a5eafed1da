package dev.warren.embedded;

import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.qpid.server.message.AMQMessageHeader;
import org.jspecify.annotations.Nullable;

/** A message's headers as RabbitMQ's headers exchange reads them: numbers by value, and only void stands for any. */
record HeaderMatch(AMQMessageHeader headers) {

    boolean matches(Map<String, Object> arguments) {
        Stream<String> names = arguments.keySet().stream().filter(name -> !name.startsWith("x-"));
        Predicate<String> agrees =
                name -> headers.containsHeader(name) && accepts(arguments.get(name), headers.getHeader(name));
        return "any".equals(arguments.get("x-match")) ? names.anyMatch(agrees) : names.allMatch(agrees);
    }

    private static boolean accepts(@Nullable Object wanted, @Nullable Object value) {
        if (wanted instanceof Number one && value instanceof Number other) {
            return one.longValue() == other.longValue() && one.doubleValue() == other.doubleValue();
        }
        return wanted == null || Objects.deepEquals(wanted, value);
    }
}
