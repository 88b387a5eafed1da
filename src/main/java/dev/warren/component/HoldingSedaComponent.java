package dev.warren.component;

import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import org.apache.camel.AsyncCallback;
import org.apache.camel.Exchange;
import org.apache.camel.Producer;
import org.apache.camel.WaitForTaskToComplete;
import org.apache.camel.component.seda.BlockingQueueFactory;
import org.apache.camel.component.seda.SedaComponent;
import org.apache.camel.component.seda.SedaConsumerNotAvailableException;
import org.apache.camel.component.seda.SedaEndpoint;
import org.apache.camel.component.seda.SedaProducer;
import org.apache.camel.spi.annotations.Component;
import org.jspecify.annotations.Nullable;

/** Camel's {@code seda}, except that a delivery stays unacked while its copy waits in memory and is worked on. */
@Component(HoldingSedaComponent.SCHEME)
final class HoldingSedaComponent extends SedaComponent {
    static final String SCHEME = "seda";

    @Override
    protected SedaEndpoint createEndpoint(
            String uri, org.apache.camel.Component component, BlockingQueueFactory<Exchange> queues, int consumers) {
        return new SedaEndpoint(uri, component, queues, consumers) {
            @Override
            public Producer createProducer() {
                return new HoldingProducer(this);
            }
        };
    }

    @Override
    protected SedaEndpoint createEndpoint(
            String uri, org.apache.camel.Component component, BlockingQueue<Exchange> queue, int consumers) {
        return new SedaEndpoint(uri, component, queue, consumers) {
            @Override
            public Producer createProducer() {
                return new HoldingProducer(this);
            }
        };
    }

    private static final class HoldingProducer extends SedaProducer {
        private final boolean discards;
        /** For a server's request, which is InOnly so that its publishes are no calls, but whose reply is expected. */
        private final @Nullable HoldingProducer waiting;

        HoldingProducer(SedaEndpoint endpoint) {
            this(endpoint, endpoint.getWaitForTaskToComplete());
        }

        private HoldingProducer(SedaEndpoint endpoint, WaitForTaskToComplete wait) {
            super(
                    endpoint,
                    wait,
                    endpoint.getTimeout(),
                    endpoint.isBlockWhenFull(),
                    endpoint.isDiscardWhenFull(),
                    endpoint.getOfferTimeout());
            discards = endpoint.isDiscardWhenFull();
            waiting = wait == WaitForTaskToComplete.IfReplyExpected
                    ? new HoldingProducer(endpoint, WaitForTaskToComplete.Always)
                    : null;
        }

        @Override
        public boolean process(Exchange exchange, AsyncCallback callback) {
            Run run = Origin.of(exchange).runOf(exchange);
            if (waiting != null && run != null && run.serves()) {
                return waiting.process(exchange, callback);
            }
            return super.process(exchange, callback);
        }

        @Override
        protected void addToQueue(Exchange exchange, boolean copy)
                throws SedaConsumerNotAvailableException, IOException {
            // Without a copy the sender waits anyway. A discarded copy would never say that it is done.
            if (!copy || discards) {
                super.addToQueue(exchange, copy);
                return;
            }
            Hold hold = Hold.untilNextCopy(exchange);
            try {
                super.addToQueue(exchange, true);
            } catch (RuntimeException | IOException e) {
                // The failure is the sender's, whose error handling comes first.
                hold.release(null);
                throw e;
            }
        }
    }
}
