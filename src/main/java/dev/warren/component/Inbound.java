package dev.warren.component;

import com.rabbitmq.client.AMQP.BasicProperties;
import dev.warren.amqp.Delivery;
import dev.warren.amqp.Message;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.component.springrabbit.SpringRabbitMQConstants;
import org.apache.camel.spi.HeaderFilterStrategy;
import org.apache.camel.support.DefaultMessage;
import org.apache.camel.util.CaseInsensitiveMap;
import org.jspecify.annotations.Nullable;
import org.springframework.amqp.core.MessageDeliveryMode;

/** Turns a delivery or a reply into a Camel message, with the stock component's headers. */
final class Inbound {
    /** The header with the number of the attempt, from the second on. */
    static final String ATTEMPT = "CamelWarrenAttempt";

    private final @Nullable SpringConversion conversion;
    private final @Nullable HeaderFilterStrategy filter;

    Inbound(WarrenEndpoint endpoint) {
        conversion = SpringConversion.of(endpoint);
        filter = HeaderRules.ownFilter(endpoint);
    }

    void receive(Delivery delivery, Exchange exchange) {
        exchange.setIn(new Received(exchange, delivery));
        setBody(delivery.message(), exchange);
    }

    /** A reply gives its body and headers. What identifies the caller's own message stays as it was. */
    void receiveReply(Message reply, Exchange exchange) {
        Map<String, @Nullable Object> answer = new CaseInsensitiveMap();
        addApplicationHeaders(reply, answer, exchange);
        answer.remove(LastHop.HEADER);
        Map<String, @Nullable Object> headers = exchange.getMessage().getHeaders();
        headers.putAll(answer);
        headers.remove(SpringRabbitMQConstants.CONTENT_TYPE);
        headers.remove(SpringRabbitMQConstants.CONTENT_ENCODING);
        headers.remove(SpringRabbitMQConstants.CONTENT_LENGTH);
        addContent(reply, headers);
        exchange.removeProperty(ExchangePropertyKey.CHARSET_NAME);
        setBody(reply, exchange);
    }

    private void setBody(Message message, Exchange exchange) {
        String type = message.properties().getContentType();
        String encoding = message.properties().getContentEncoding();
        Charset charset = BodyText.charset(type, encoding);
        if (!charset.equals(StandardCharsets.UTF_8)) {
            exchange.setProperty(ExchangePropertyKey.CHARSET_NAME, charset.name());
        }
        // A route may change a byte[] in place, and a failed message must still be kept as it came.
        Object body =
                conversion == null ? BodyText.read(message.body(), type, encoding, charset) : conversion.read(message);
        exchange.getMessage().setBody(body instanceof byte[] bytes ? bytes.clone() : body);
    }

    private void addApplicationHeaders(Message message, Map<String, @Nullable Object> headers, Exchange exchange) {
        message.headers().forEach((name, raw) -> {
            Object value = HeaderRules.toCamel(raw);
            if (HeaderRules.routes(name)
                    || (filter != null && filter.applyFilterToExternalHeaders(name, value, exchange))) {
                return;
            }
            if (HeaderRules.isCamels(name) || headers.containsKey(name)) {
                LastHop.in(headers).unseen().put(name, raw);
                return;
            }
            headers.put(name, value);
            if (value != null && HeaderRules.describesBody(name)) {
                LastHop.in(headers).received(value);
            }
        });
    }

    private static void addContent(Message message, Map<String, @Nullable Object> headers) {
        BasicProperties properties = message.properties();
        add(headers, SpringRabbitMQConstants.CONTENT_TYPE, properties.getContentType());
        add(headers, SpringRabbitMQConstants.CONTENT_ENCODING, properties.getContentEncoding());
        add(headers, SpringRabbitMQConstants.TYPE, properties.getType());
    }

    private static void addProperties(Delivery delivery, Map<String, @Nullable Object> headers) {
        Message message = delivery.message();
        BasicProperties properties = message.properties();
        addContent(message, headers);
        add(headers, SpringRabbitMQConstants.EXCHANGE_NAME, message.exchange());
        add(headers, SpringRabbitMQConstants.ROUTING_KEY, message.routingKey());
        add(headers, SpringRabbitMQConstants.DELIVERY_TAG, delivery.tag());
        add(headers, SpringRabbitMQConstants.REDELIVERED, delivery.isRedelivered());
        add(headers, SpringRabbitMQConstants.MESSAGE_ID, delivery.id());
        add(headers, SpringRabbitMQConstants.CORRELATION_ID, properties.getCorrelationId());
        add(headers, SpringRabbitMQConstants.REPLY_TO, properties.getReplyTo());
        add(headers, SpringRabbitMQConstants.TIMESTAMP, properties.getTimestamp());
        add(headers, SpringRabbitMQConstants.APP_ID, properties.getAppId());
        add(headers, SpringRabbitMQConstants.PRIORITY, properties.getPriority());
        add(headers, SpringRabbitMQConstants.CLUSTER_ID, properties.getClusterId());
        add(headers, ATTEMPT, delivery.attempt() > 1 ? delivery.attempt() : null);
        addForThisHop(headers, SpringRabbitMQConstants.USER_ID, properties.getUserId());
        addForThisHop(headers, SpringRabbitMQConstants.EXPIRATION, properties.getExpiration());
        Integer mode = properties.getDeliveryMode();
        if (mode != null && mode == Message.PERSISTENT) {
            add(headers, SpringRabbitMQConstants.DELIVERY_MODE, MessageDeliveryMode.PERSISTENT);
        } else if (mode != null) {
            addForThisHop(headers, SpringRabbitMQConstants.DELIVERY_MODE, MessageDeliveryMode.NON_PERSISTENT);
        }
    }

    private static void addForThisHop(Map<String, @Nullable Object> headers, String name, @Nullable Object value) {
        if (value != null) {
            headers.put(name, value);
            LastHop.in(headers).received(value);
        }
    }

    private static void add(Map<String, @Nullable Object> headers, String name, @Nullable Object value) {
        if (value != null) {
            headers.put(name, value);
        }
    }

    /** A message whose headers are worked out when a step first asks for one. */
    private final class Received extends DefaultMessage {
        private @Nullable Delivery delivery;

        Received(Exchange exchange, Delivery delivery) {
            super(exchange);
            this.delivery = delivery;
        }

        @Override
        protected boolean isPopulateHeadersSupported() {
            return delivery != null;
        }

        @Override
        protected void populateInitialHeaders(Map<String, @Nullable Object> headers) {
            if (delivery != null) {
                addApplicationHeaders(delivery.message(), headers, getExchange());
                addProperties(delivery, headers);
            }
        }

        @Override
        public void reset() {
            super.reset();
            delivery = null;
        }
    }
}
