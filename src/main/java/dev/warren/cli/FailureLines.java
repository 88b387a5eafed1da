package dev.warren.cli;

import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Route;
import org.apache.camel.Service;
import org.apache.camel.spi.ExceptionHandler;
import org.apache.camel.support.DefaultConsumer;
import org.apache.camel.support.LifecycleStrategySupport;
import org.apache.camel.support.LoggingExceptionHandler;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes timers and Camel's other consumers log a failure as Warren's own consumer does: one line, by route. */
final class FailureLines extends LifecycleStrategySupport {
    private static final Logger LOG = LoggerFactory.getLogger(FailureLines.class);

    @Override
    public void onServiceAdd(CamelContext context, Service service, @Nullable Route route) {
        if (route != null
                && service instanceof DefaultConsumer consumer
                && consumer.getExceptionHandler() instanceof LoggingExceptionHandler) {
            consumer.setExceptionHandler(new Line(route.getId()));
        }
    }

    private record Line(String routeId) implements ExceptionHandler {
        @Override
        public void handleException(Throwable failure) {
            handleException("", null, failure);
        }

        @Override
        public void handleException(@Nullable String message, @Nullable Throwable failure) {
            handleException(message, null, failure);
        }

        @Override
        public void handleException(
                @Nullable String message, @Nullable Exchange exchange, @Nullable Throwable failure) {
            LOG.warn("Route {} failed: {}", routeId, failure == null ? message : CauseChain.explain(failure), failure);
        }
    }
}
