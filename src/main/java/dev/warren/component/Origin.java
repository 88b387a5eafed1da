package dev.warren.component;

import dev.warren.amqp.Delivery;
import java.util.List;
import org.apache.camel.Exchange;
import org.apache.camel.SafeCopyProperty;
import org.jspecify.annotations.Nullable;

/**
 * The deliveries that an exchange works for: one, or after an aggregate many. Camel passes it on to every copy of the
 * exchange, and {@code removeProperties} does not reach it.
 *
 * @param run the delivery's way through its route, or null for a group
 */
record Origin(List<Delivery> deliveries, @Nullable Run run) implements SafeCopyProperty {
    private static final String KEY = "CamelWarrenOrigin";
    private static final Origin NONE = new Origin(List.of(), null);

    Origin(Delivery delivery, Run run) {
        this(List.of(delivery), run);
    }

    /** The exchange's origin, which has no deliveries if RabbitMQ did not feed it. */
    static Origin of(Exchange exchange) {
        Origin origin = exchange.getExchangeExtension().getSafeCopyProperty(KEY, Origin.class);
        return origin == null ? NONE : origin;
    }

    void attach(Exchange exchange) {
        exchange.getExchangeExtension().setSafeCopyProperty(KEY, this);
    }

    /** The run, if that exchange is the delivery's own. */
    @Nullable
    Run runOf(Exchange exchange) {
        return run != null && run.owns(exchange) ? run : null;
    }

    @Override
    public SafeCopyProperty safeCopy() {
        return this;
    }
}
