package dev.warren.amqp;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.impl.Frame;
import dev.warren.amqp.BrokerException.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The limits that AMQP and RabbitMQ put on a message. They are checked before a publish, since the broker answers a
 * breach by closing the channel or the connection, with every other message that is on it.
 */
final class Wire {
    /** The most bytes of UTF-8 in a name, a routing key, a header's name or a text property. */
    static final int SHORT_TEXT_BYTES = 255;
    /** RabbitMQ's default frame size, which all properties and headers of a message must fit into. */
    static final int FRAME_BYTES = 131_072;
    /** The headers whose values RabbitMQ takes as further routing keys. */
    static final List<String> COPY_HEADERS = List.of("CC", "BCC");

    private static final Pattern MILLIS = Pattern.compile("\\d{1,12}");
    private static final long LONGEST_EXPIRATION = 315_360_000_000L;
    private static final int HIGHEST_PRIORITY = 255;
    /** More than a content header's frame needs for all but the headers. */
    private static final int PROPERTIES_BYTES = 3_000;

    private Wire() {}

    /** Refuses a message that no broker would accept. */
    static void check(Message message, int frameBytes) {
        BasicProperties properties = message.properties();
        checkShort("exchange name", message.exchange());
        checkShort("routing key", message.routingKey());
        checkShort("message id", properties.getMessageId());
        checkShort("correlation id", properties.getCorrelationId());
        checkShort("reply_to", properties.getReplyTo());
        checkShort("content type", properties.getContentType());
        checkShort("content encoding", properties.getContentEncoding());
        checkShort("type", properties.getType());
        checkShort("user id", properties.getUserId());
        checkShort("app id", properties.getAppId());
        checkShort("cluster id", properties.getClusterId());
        String expiration = properties.getExpiration();
        if (expiration != null
                && !(MILLIS.matcher(expiration).matches() && Long.parseLong(expiration) <= LONGEST_EXPIRATION)) {
            throw invalid("The expiration '" + Causes.oneLine(expiration) + "' is not 0 ms to 10 years, in digits");
        }
        Integer priority = properties.getPriority();
        if (priority != null && (priority < 0 || priority > HIGHEST_PRIORITY)) {
            throw invalid("The priority " + priority + " is not from 0 to " + HIGHEST_PRIORITY);
        }
        if ("amq.rabbitmq.reply-to".equals(properties.getReplyTo())) {
            throw invalid("A one-way message cannot ask for direct reply-to. Make a call: exchangePattern=InOut");
        }
        if (!message.headers().isEmpty()) {
            checkHeaders(message, frameBytes);
        }
    }

    private static void checkHeaders(Message message, int frameBytes) {
        Map<String, @Nullable Object> headers = message.headers();
        for (String name : COPY_HEADERS) {
            if (headers.containsKey(name) && !(headers.get(name) instanceof List)) {
                throw invalid("The header " + name + " must be a list of routing keys");
            }
        }
        checkNames(headers);
        try {
            if (Frame.tableSize(headers) + PROPERTIES_BYTES > frameBytes && size(message.properties()) > frameBytes) {
                throw invalid("The headers and properties take " + size(message.properties())
                        + " bytes, and the broker accepts " + frameBytes);
            }
        } catch (IOException | IllegalArgumentException e) {
            throw invalid("A header cannot be sent: " + Causes.reason(e));
        }
    }

    private static void checkNames(@Nullable Object value) {
        if (value instanceof Map<?, ?> table) {
            table.forEach((name, nested) -> {
                checkShort("name of a header", String.valueOf(name));
                checkNames(nested);
            });
        } else if (value instanceof List<?> list) {
            list.forEach(Wire::checkNames);
        }
    }

    /**
     * Received properties in a form that can be sent again. The client reads a short text that is not UTF-8 with a
     * three-byte mark for each bad byte, which can make it too long. There, each mark becomes a question mark.
     */
    static BasicProperties encodable(BasicProperties received) {
        return received.builder()
                .messageId(fit(received.getMessageId()))
                .correlationId(fit(received.getCorrelationId()))
                .replyTo(fit(received.getReplyTo()))
                .contentType(fit(received.getContentType()))
                .contentEncoding(fit(received.getContentEncoding()))
                .type(fit(received.getType()))
                .appId(fit(received.getAppId()))
                .clusterId(fit(received.getClusterId()))
                .headers(received.getHeaders() == null ? null : fitNames(received.getHeaders()))
                .build();
    }

    private static Map<String, @Nullable Object> fitNames(Map<?, ?> table) {
        Map<String, @Nullable Object> fitting = new HashMap<>();
        table.forEach((name, value) -> fitting.put(String.valueOf(fit(String.valueOf(name))), fitNested(value)));
        return fitting;
    }

    private static @Nullable Object fitNested(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(Wire::fitNested).toList();
        }
        return value instanceof Map<?, ?> table ? fitNames(table) : value;
    }

    private static @Nullable String fit(@Nullable String text) {
        return text == null || isShort(text) ? text : text.replace('\uFFFD', '?');
    }

    /** The size of the frame that carries these properties. */
    static int size(BasicProperties properties) {
        try {
            return properties.toFrame(0, 0).size();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static boolean isShort(String text) {
        // A char takes at most three bytes.
        return text.length() * 3L <= SHORT_TEXT_BYTES
                || text.getBytes(StandardCharsets.UTF_8).length <= SHORT_TEXT_BYTES;
    }

    static void checkShort(String what, @Nullable String text) {
        if (text != null && !isShort(text)) {
            throw invalid("The " + what + " is longer than " + SHORT_TEXT_BYTES + " bytes: '"
                    + Causes.oneLine(text.substring(0, 40)) + "...'");
        }
    }

    private static BrokerException invalid(String why) {
        return new BrokerException(Kind.INVALID, why + ".");
    }
}
