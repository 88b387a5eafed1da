package dev.warren.component;

import java.util.function.Consumer;
import org.apache.camel.AsyncCallback;
import org.apache.camel.AsyncProcessor;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePattern;
import org.apache.camel.Processor;
import org.apache.camel.support.processor.DelegateAsyncProcessor;

/** What happens to a delivery's exchange as it enters a {@code direct:} or {@code seda:} route. */
final class Entrance {
    private static final String ENRICHING = "CamelWarrenEnriching";

    private Entrance() {}

    /** Wraps the first step of a route that reads that URI. */
    static Processor of(String from, Processor first) {
        if (from.startsWith("direct:")) {
            return before(first, Entrance::stayOneWay);
        }
        // Camel gives each such consumer a copy, whose failure it tells nobody.
        return from.startsWith("seda:") && from.contains("multipleConsumers=true") ? before(first, Hold::until) : first;
    }

    /** Wraps an {@code enrich}, which makes its copy InOut and so would make a call of each publish on its way. */
    static AsyncProcessor enriching(Processor enrich) {
        return new StepProperty(enrich, ENRICHING, true);
    }

    private static void stayOneWay(Exchange exchange) {
        if (exchange.removeProperty(ENRICHING) != null
                && !Origin.of(exchange).deliveries().isEmpty()) {
            exchange.setPattern(ExchangePattern.InOnly);
        }
    }

    private static AsyncProcessor before(Processor step, Consumer<Exchange> action) {
        return new DelegateAsyncProcessor(step) {
            @Override
            public boolean process(Exchange exchange, AsyncCallback callback) {
                action.accept(exchange);
                return processor.process(exchange, callback);
            }
        };
    }
}
