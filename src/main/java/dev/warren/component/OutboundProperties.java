package dev.warren.component;

import com.rabbitmq.client.AMQP.BasicProperties;
import dev.warren.amqp.Message;
import java.util.Date;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.camel.Exchange;
import org.apache.camel.NoTypeConversionAvailableException;
import org.apache.camel.TypeConversionException;
import org.apache.camel.component.springrabbit.SpringRabbitMQConstants;
import org.apache.camel.spi.HeaderFilterStrategy;
import org.jspecify.annotations.Nullable;
import org.springframework.amqp.core.MessageDeliveryMode;

/**
 * The properties and headers of a message to publish, read from a Camel message in one pass. What routed or identified
 * the last hop is left out, unless the route has set it again.
 */
final class OutboundProperties {
    private static final Map<String, BiConsumer<OutboundProperties, Object>> SETTERS = setters();

    @Nullable
    String contentType;

    @Nullable
    String contentEncoding;

    @Nullable
    String messageId;

    private final Exchange exchange;
    private final boolean persistent;
    private final BasicProperties.Builder builder = new BasicProperties.Builder();
    private final Map<String, @Nullable Object> headers = new HashMap<>();
    private final @Nullable LastHop lastHop;
    private @Nullable String httpContentType;

    OutboundProperties(Exchange exchange, boolean persistent, @Nullable HeaderFilterStrategy filter) {
        this.exchange = exchange;
        this.persistent = persistent;
        builder.deliveryMode(persistent ? Message.PERSISTENT : 1);
        Map<String, Object> camel = exchange.getMessage().getHeaders();
        lastHop = camel.get(LastHop.HEADER) instanceof LastHop hop ? hop : null;
        camel.forEach((name, value) -> {
            if (HeaderRules.isCamels(name)) {
                setProperty(name, value);
            } else if (!HeaderRules.isBrokers(name)
                    && (filter == null || !filter.applyFilterToCamelHeaders(name, value, exchange))) {
                setHeader(name, value);
            }
        });
        if (lastHop != null) {
            lastHop.unseen().forEach((name, value) -> {
                if (HeaderRules.isCamels(name) || camel.containsKey(name)) {
                    headers.put(name, value);
                }
            });
        }
        if (httpContentType != null
                && (contentType == null || isInherited(contentType, BasicProperties::getContentType))) {
            contentType = httpContentType;
        }
    }

    /** Whether that is the delivery's own property, and not one that the route has set, even to the same. */
    @SuppressWarnings("ReferenceEquality")
    boolean isInherited(String value, Function<BasicProperties, @Nullable String> property) {
        return Origin.of(exchange).deliveries().stream()
                .anyMatch(delivery -> property.apply(delivery.message().properties()) == value);
    }

    private void setProperty(String name, @Nullable Object value) {
        BiConsumer<OutboundProperties, Object> setter = SETTERS.get(name);
        if (setter == null && !name.startsWith("CamelSpringRabbitmq")) {
            setter = SETTERS.get(name.toLowerCase(Locale.ROOT));
        }
        if (setter != null && value != null && !wasReceived(value) && !isReceivedMode(value)) {
            setter.accept(this, value);
        }
    }

    private void setHeader(String name, @Nullable Object value) {
        if (value == null || !HeaderRules.describesBody(name) || wasReceived(value)) {
            headers.put(name, HeaderRules.toAmqp(value));
        } else if (name.equalsIgnoreCase(Exchange.CONTENT_TYPE)) {
            httpContentType = text(value);
        }
    }

    private boolean wasReceived(Object value) {
        return lastHop != null && lastHop.wasReceived(value);
    }

    /** Most messages come persistent, so that is not worth a {@link LastHop}. */
    private boolean isReceivedMode(Object value) {
        return !persistent
                && value == MessageDeliveryMode.PERSISTENT
                && !Origin.of(exchange).deliveries().isEmpty();
    }

    BasicProperties build(String id) {
        return builder.messageId(id)
                .contentType(contentType)
                .contentEncoding(contentEncoding)
                .headers(headers.isEmpty() ? null : headers)
                .build();
    }

    private static Map<String, BiConsumer<OutboundProperties, Object>> setters() {
        Map<String, BiConsumer<OutboundProperties, Object>> setters = new HashMap<>();
        setters.put(SpringRabbitMQConstants.CONTENT_TYPE, (to, value) -> to.contentType = to.text(value));
        setters.put(SpringRabbitMQConstants.CONTENT_ENCODING, (to, value) -> to.contentEncoding = to.text(value));
        setters.put(SpringRabbitMQConstants.MESSAGE_ID, (to, value) -> to.messageId = to.text(value));
        setters.put(SpringRabbitMQConstants.CORRELATION_ID, (to, value) -> to.builder.correlationId(to.text(value)));
        setters.put(SpringRabbitMQConstants.REPLY_TO, (to, value) -> to.builder.replyTo(to.text(value)));
        setters.put(SpringRabbitMQConstants.TYPE, (to, value) -> to.builder.type(to.text(value)));
        setters.put(SpringRabbitMQConstants.APP_ID, (to, value) -> to.builder.appId(to.text(value)));
        setters.put(SpringRabbitMQConstants.CLUSTER_ID, (to, value) -> to.builder.clusterId(to.text(value)));
        setters.put(SpringRabbitMQConstants.USER_ID, (to, value) -> to.builder.userId(to.text(value)));
        setters.put(SpringRabbitMQConstants.EXPIRATION, (to, value) -> to.builder.expiration(to.text(value)));
        setters.put(SpringRabbitMQConstants.PRIORITY, (to, value) -> to.builder.priority(to.as(Integer.class, value)));
        setters.put(SpringRabbitMQConstants.TIMESTAMP, (to, value) -> to.builder.timestamp(to.as(Date.class, value)));
        setters.put(SpringRabbitMQConstants.DELIVERY_MODE, (to, value) -> to.builder.deliveryMode(to.mode(value)));
        Map.copyOf(setters).forEach((name, setter) -> setters.put(name.toLowerCase(Locale.ROOT), setter));
        return setters;
    }

    private int mode(Object value) {
        if (value instanceof MessageDeliveryMode mode) {
            return MessageDeliveryMode.toInt(mode);
        }
        return text(value).matches("[12]")
                ? as(Integer.class, value)
                : MessageDeliveryMode.toInt(as(MessageDeliveryMode.class, value));
    }

    private String text(Object value) {
        return value instanceof String text ? text : as(String.class, value);
    }

    private <T> T as(Class<T> type, Object value) {
        try {
            return exchange.getContext().getTypeConverter().mandatoryConvertTo(type, exchange, value);
        } catch (NoTypeConversionAvailableException | TypeConversionException e) {
            throw new IllegalArgumentException(
                    "A CamelSpringRabbitmq header is '" + value + "', which is no " + type.getSimpleName() + ".");
        }
    }
}
