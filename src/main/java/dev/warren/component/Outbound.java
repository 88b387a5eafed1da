package dev.warren.component;

import com.rabbitmq.client.AMQP.BasicProperties;
import dev.warren.amqp.Delivery;
import dev.warren.amqp.Message;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.camel.Exchange;
import org.apache.camel.spi.HeaderFilterStrategy;
import org.jspecify.annotations.Nullable;

/** Turns a Camel message into one for the broker. */
final class Outbound {
    private static final byte[] EMPTY = {};
    private static final byte[] GZIP = {0x1f, (byte) 0x8b};

    private final WarrenEndpoint endpoint;
    private final @Nullable SpringConversion conversion;
    private final @Nullable HeaderFilterStrategy filter;

    Outbound(WarrenEndpoint endpoint) {
        this.endpoint = endpoint;
        this.conversion = SpringConversion.of(endpoint);
        this.filter = HeaderRules.ownFilter(endpoint);
    }

    Message message(Exchange exchange, String exchangeName, String routingKey) {
        if (exchange.getMessage().getBody() == null && !endpoint.isAllowNullBody()) {
            throw new IllegalArgumentException(
                    "The message has no body. Set one, or add allowNullBody=true to publish an empty message.");
        }
        OutboundProperties properties = new OutboundProperties(exchange, endpoint.isPersistent(), filter);
        return build(exchange, exchangeName, routingKey, properties, Parts.idOf(exchange, properties.messageId));
    }

    /** A server's answer, which its delivery addresses. */
    Message reply(Exchange exchange) {
        return build(exchange, "", "", new OutboundProperties(exchange, endpoint.isPersistent(), filter), null);
    }

    private Message build(
            Exchange exchange, String exchangeName, String key, OutboundProperties properties, @Nullable String id) {
        Object body = exchange.getMessage().getBody();
        String messageId = id == null ? Message.newId() : id;
        if (body instanceof org.springframework.amqp.core.Message ready) {
            return SpringConversion.unwrap(ready, messageId).to(exchangeName, key);
        }
        if (body != null && conversion != null) {
            return conversion.write(body, properties.build(messageId)).to(exchangeName, key);
        }
        byte[] bytes = bytes(body, exchange, properties);
        String encoding = properties.contentEncoding;
        if (encoding != null
                && properties.isInherited(encoding, BasicProperties::getContentEncoding)
                && !stillDescribes(encoding, bytes, exchange)) {
            properties.contentEncoding = null;
        }
        return new Message(exchangeName, key, properties.build(messageId), bytes);
    }

    /** Whether a received encoding still holds after the route, which may have unpacked the body. */
    private static boolean stillDescribes(String encoding, byte[] bytes, Exchange exchange) {
        return BodyText.named(encoding) != null
                || Arrays.equals(bytes, received(exchange))
                || (encoding.equals("gzip") && Arrays.mismatch(bytes, GZIP) == GZIP.length);
    }

    private static byte[] bytes(@Nullable Object body, Exchange exchange, OutboundProperties properties) {
        if (body == null) {
            return EMPTY;
        }
        if (body instanceof byte[] bytes) {
            return unchanging(bytes, exchange);
        }
        if (body instanceof CharSequence
                || body instanceof Number
                || body instanceof Boolean
                || body instanceof Character
                || body instanceof Enum
                || body instanceof UUID
                || body instanceof Temporal) {
            return text(body.toString(), properties);
        }
        // Camel would make one byte of each element of a list.
        byte[] bytes = body instanceof Collection || body instanceof Map
                ? null
                : exchange.getContext().getTypeConverter().convertTo(byte[].class, exchange, body);
        if (bytes == null) {
            throw new IllegalArgumentException("A body of type "
                    + body.getClass().getName() + " cannot be published. Marshal it first, or convert it to text.");
        }
        return bytes;
    }

    /** The publisher writes a body later, by when the next part of a split may have filled the array again. */
    private static byte[] unchanging(byte[] bytes, Exchange exchange) {
        byte[] received = received(exchange);
        return Arrays.equals(bytes, received) ? received : bytes.clone();
    }

    private static byte[] received(Exchange exchange) {
        List<Delivery> origin = Origin.of(exchange).deliveries();
        return origin.size() == 1 ? origin.get(0).message().body() : EMPTY;
    }

    /** Text in its declared character set or, if that cannot hold it, in UTF-8 and declared so. */
    private static byte[] text(String text, OutboundProperties properties) {
        String type = properties.contentType == null ? "text/plain" : properties.contentType;
        Charset charset = BodyText.charset(type, properties.contentEncoding);
        if (BodyText.named(properties.contentEncoding) == null) {
            // Text is no longer what an inherited encoding such as gzip says.
            properties.contentEncoding = null;
        }
        if (!charset.equals(StandardCharsets.UTF_8)
                && !(charset.canEncode() && charset.newEncoder().canEncode(text))) {
            charset = StandardCharsets.UTF_8;
            type = BodyText.asUtf8(type);
            properties.contentEncoding = properties.contentEncoding == null ? null : charset.name();
        }
        properties.contentType = type;
        return text.getBytes(charset);
    }
}
