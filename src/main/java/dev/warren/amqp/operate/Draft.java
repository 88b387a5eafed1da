package dev.warren.amqp.operate;

import com.rabbitmq.client.AMQP.BasicProperties;
import dev.warren.amqp.Message;
import java.util.Map;

/** Where an operator's messages go and what they say of themselves. Each is persistent, and gets an id. */
public record Draft(String exchange, String key, String contentType, Map<String, Object> headers) {

    /** A message with that body. */
    public Message with(byte[] body) {
        BasicProperties properties = new BasicProperties.Builder()
                .contentType(contentType)
                .deliveryMode(Message.PERSISTENT)
                .messageId(Message.newId())
                .headers(headers.isEmpty() ? null : headers)
                .build();
        return new Message(exchange, key, properties, body);
    }
}
