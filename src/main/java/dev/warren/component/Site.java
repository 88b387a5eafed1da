package dev.warren.component;

import org.apache.camel.AsyncCallback;
import org.apache.camel.AsyncProcessor;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.spi.UnitOfWork;
import org.apache.camel.support.processor.DelegateAsyncProcessor;
import org.jspecify.annotations.Nullable;

/** A place in a route where the wait for a confirm can overlap other work with no change of order. See {@link Sites}. */
enum Site {
    /** Nothing of consequence follows. */
    LAST,
    /** Every message of the route passes here, only quick steps follow, and none publishes to the same place. */
    TRUNK,
    /** The last step for a part of a split or multicast, whose confirms are awaited together at its end. */
    PART;

    private static final String SITE = "CamelWarrenSite";
    private static final String PASSAGE = "CamelWarrenPassage";

    /** An exchange that has come this deep into other routes by last steps alone. */
    private record Passage(Exchange exchange, int depth) {}

    /** The site of the step that the exchange is in, or null if that step must wait on its thread. */
    static @Nullable Site of(Exchange exchange) {
        return exchange.getProperty(SITE) instanceof Site site && site.holdsFor(exchange) ? site : null;
    }

    /** A site is worked out from its own route, so it also matters how the exchange got into that route. */
    boolean holdsFor(Exchange exchange) {
        if (exchange.isTransacted()) {
            return false;
        }
        int depth = depth(exchange);
        return this == PART
                || depth == 1
                || (this == LAST
                        && exchange.getProperty(PASSAGE) instanceof Passage passage
                        && passage.exchange().equals(exchange)
                        && passage.depth() == depth);
    }

    private static int depth(Exchange exchange) {
        UnitOfWork work = exchange.getUnitOfWork();
        return work == null ? 0 : work.routeStackLevel();
    }

    /** Tells the producer of a publishing step that it is here. */
    AsyncProcessor around(Processor publish) {
        return new StepProperty(publish, SITE, this);
    }

    /** Lets the last steps of the route that a last step calls count as last too. */
    static AsyncProcessor through(Processor direct) {
        return new DelegateAsyncProcessor(direct) {
            @Override
            public boolean process(Exchange exchange, AsyncCallback callback) {
                return LAST.holdsFor(exchange)
                        ? StepProperty.during(
                                processor, PASSAGE, new Passage(exchange, depth(exchange) + 1), exchange, callback)
                        : processor.process(exchange, callback);
            }
        };
    }
}
