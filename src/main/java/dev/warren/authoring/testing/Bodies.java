package dev.warren.authoring.testing;

import dev.warren.component.WarrenEndpoint;
import java.time.temporal.Temporal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.camel.Message;
import org.apache.camel.component.springrabbit.DefaultMessageConverter;
import org.apache.camel.support.MessageHelper;

/** Refuses the bodies that the component refuses, so that a route which cannot publish cannot pass its test. */
final class Bodies {

    private static final List<Class<?>> SENT_AS_THEY_ARE = List.of(
            CharSequence.class,
            Number.class,
            Boolean.class,
            Character.class,
            Enum.class,
            UUID.class,
            Temporal.class,
            org.springframework.amqp.core.Message.class);

    private Bodies() {}

    static void checkPublish(WarrenEndpoint endpoint, Message message) {
        if (message.getBody() == null && !endpoint.isAllowNullBody()) {
            throw new IllegalArgumentException(
                    "The message has no body. Set one, or add allowNullBody=true to publish an empty message.");
        }
        checkReply(endpoint, message);
    }

    static void checkReply(WarrenEndpoint endpoint, Message message) {
        Object body = message.getBody();
        boolean ownConverter = endpoint.getMessageConverter() != null
                && endpoint.getMessageConverter().getClass() != DefaultMessageConverter.class;
        if (body == null || ownConverter || SENT_AS_THEY_ARE.stream().anyMatch(type -> type.isInstance(body))) {
            return;
        }
        byte[] bytes = body instanceof Collection || body instanceof Map ? null : message.getBody(byte[].class);
        if (bytes == null) {
            throw new IllegalArgumentException("A body of type "
                    + body.getClass().getName() + " cannot be published. Marshal it first, or convert it to text.");
        }
        // The test reads the body again, which a stream allows only once.
        message.setBody(bytes);
    }

    /** The body as it is now, whatever later steps do to it. */
    static String text(Message message) {
        return Objects.toString(MessageHelper.extractBodyAsString(message), "");
    }
}
