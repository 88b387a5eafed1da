package dev.warren.console;

import org.apache.camel.Exchange;
import org.apache.camel.Route;
import org.apache.camel.support.RoutePolicySupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs why an HTTP route failed. Its consumer tells neither the caller nor the log. */
final class FailedRequests extends RoutePolicySupport {
    private static final Logger LOG = LoggerFactory.getLogger(FailedRequests.class);

    @Override
    public void onExchangeDone(Route route, Exchange exchange) {
        if (exchange.getException() != null) {
            LOG.warn("Route {} answers 500", route.getId(), exchange.getException());
        }
    }
}
