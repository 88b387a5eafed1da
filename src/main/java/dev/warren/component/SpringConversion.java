package dev.warren.component;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Envelope;
import dev.warren.amqp.Message;
import org.apache.camel.component.springrabbit.DefaultMessageConverter;
import org.jspecify.annotations.Nullable;
import org.springframework.amqp.core.MessageProperties;
import org.springframework.amqp.rabbit.support.DefaultMessagePropertiesConverter;
import org.springframework.amqp.support.converter.MessageConverter;

/** Bodies through an application's own {@code messageConverter}, and bodies that are Spring AMQP messages. */
record SpringConversion(MessageConverter converter) {
    private static final String UTF_8 = "UTF-8";

    /** Null if the endpoint has the stock converter, whose job Warren does itself. */
    static @Nullable SpringConversion of(WarrenEndpoint endpoint) {
        MessageConverter converter = endpoint.getMessageConverter();
        return converter == null || converter.getClass() == DefaultMessageConverter.class
                ? null
                : new SpringConversion(converter);
    }

    Object read(Message message) {
        Envelope envelope = new Envelope(0, false, message.exchange(), message.routingKey());
        MessageProperties properties =
                new DefaultMessagePropertiesConverter().toMessageProperties(message.properties(), envelope, UTF_8);
        return converter.fromMessage(new org.springframework.amqp.core.Message(message.body(), properties));
    }

    /** The converter adds to the route's properties. */
    Message write(Object body, BasicProperties properties) {
        MessageProperties draft = new MessageProperties();
        if (properties.getHeaders() != null) {
            draft.getHeaders().putAll(properties.getHeaders());
        }
        if (properties.getContentType() != null) {
            draft.setContentType(properties.getContentType());
        }
        Message converted = unwrap(converter.toMessage(body, draft), properties.getMessageId());
        return new Message(
                "",
                "",
                properties
                        .builder()
                        .contentType(converted.properties().getContentType())
                        .contentEncoding(converted.properties().getContentEncoding())
                        .headers(converted.headers())
                        .build(),
                converted.body());
    }

    static Message unwrap(org.springframework.amqp.core.Message spring, String fallbackId) {
        BasicProperties own =
                new DefaultMessagePropertiesConverter().fromMessageProperties(spring.getMessageProperties(), UTF_8);
        BasicProperties properties = own.builder()
                .messageId(own.getMessageId() == null ? fallbackId : own.getMessageId())
                .deliveryMode(
                        own.getDeliveryMode() == null ? Integer.valueOf(Message.PERSISTENT) : own.getDeliveryMode())
                .build();
        return new Message("", "", properties, spring.getBody());
    }
}
