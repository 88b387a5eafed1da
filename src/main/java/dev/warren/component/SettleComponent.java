package dev.warren.component;

import dev.warren.amqp.Delivery;
import dev.warren.amqp.Delivery.Verdict;
import java.util.Map;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.support.ProcessorEndpoint;
import org.jspecify.annotations.Nullable;

/**
 * The steps {@code warren:ack}, {@code warren:retry} and {@code warren:park}. Each gives the route's verdict on the
 * deliveries behind the exchange, and does nothing if there are none, as in a test with mock endpoints.
 */
final class SettleComponent extends DefaultComponent {
    static final String SCHEME = "warren";

    @Override
    protected Endpoint createEndpoint(String uri, String step, Map<String, Object> parameters) {
        Verdict verdict = switch (step) {
            case "ack" -> Verdict.ACK;
            case "retry" -> Verdict.RETRY;
            case "park" -> Verdict.PARK;
            default ->
                throw new IllegalArgumentException(
                        "There is no step warren:" + step + ". Use warren:ack, warren:retry or warren:park.");
        };
        String reason = verdict == Verdict.ACK ? null : getAndRemoveParameter(parameters, "reason", String.class);
        return new ProcessorEndpoint(uri, this, exchange -> settle(exchange, verdict, reason));
    }

    private static void settle(Exchange exchange, Verdict verdict, @Nullable String reason) {
        Throwable caught = exchange.getProperty(ExchangePropertyKey.EXCEPTION_CAUGHT, Throwable.class);
        for (Delivery delivery : Origin.of(exchange).deliveries()) {
            delivery.decide(verdict, reason);
            if (verdict != Verdict.ACK && caught != null) {
                delivery.fail(caught);
            }
        }
    }
}
