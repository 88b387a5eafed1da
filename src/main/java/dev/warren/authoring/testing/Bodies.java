package dev.warren.authoring.testing;

import dev.warren.component.WarrenEndpoint;
import java.io.InputStream;
import java.io.Reader;
import java.util.Objects;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.support.MessageHelper;

/** Message bodies in a test. */
final class Bodies {
    private Bodies() {}

    /** Refuses what the endpoint would, so that a route which cannot publish or reply cannot pass its test. */
    static void check(WarrenEndpoint endpoint, Exchange exchange, boolean reply) {
        Object body = exchange.getMessage().getBody();
        byte[] bytes = endpoint.encode(exchange, reply);
        if (body instanceof InputStream || body instanceof Reader) {
            // The test reads the body again, which a stream allows only once.
            exchange.getMessage().setBody(bytes);
        }
    }

    /** The body as it is now, whatever later steps do to it. */
    static String text(Message message) {
        return Objects.toString(MessageHelper.extractBodyAsString(message), "");
    }
}
