package dev.warren.component;

import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import org.apache.camel.Exchange;
import org.apache.camel.Producer;
import org.apache.camel.component.seda.BlockingQueueFactory;
import org.apache.camel.component.seda.SedaComponent;
import org.apache.camel.component.seda.SedaConsumerNotAvailableException;
import org.apache.camel.component.seda.SedaEndpoint;
import org.apache.camel.component.seda.SedaProducer;
import org.apache.camel.spi.annotations.Component;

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

        HoldingProducer(SedaEndpoint endpoint) {
            super(
                    endpoint,
                    endpoint.getWaitForTaskToComplete(),
                    endpoint.getTimeout(),
                    endpoint.isBlockWhenFull(),
                    endpoint.isDiscardWhenFull(),
                    endpoint.getOfferTimeout());
            discards = endpoint.isDiscardWhenFull();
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
