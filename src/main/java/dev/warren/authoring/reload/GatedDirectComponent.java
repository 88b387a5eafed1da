package dev.warren.authoring.reload;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.AsyncCallback;
import org.apache.camel.AsyncProducer;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Producer;
import org.apache.camel.component.direct.DirectComponent;
import org.apache.camel.component.direct.DirectConsumer;
import org.apache.camel.component.direct.DirectEndpoint;
import org.apache.camel.component.direct.DirectProducer;
import org.apache.camel.support.DefaultAsyncProducer;
import org.apache.camel.util.StringHelper;
import org.jspecify.annotations.Nullable;

/**
 * Camel's {@code direct:}, with a {@link Gate} before each route. To suspend a stock consumer is not enough: nothing
 * counts a sender that has just found it, and while one thread waits for the next consumer, the others use the old one.
 */
final class GatedDirectComponent extends DirectComponent {

    private static final String SCHEME = "direct";

    private final Map<String, Gate> gates = new ConcurrentHashMap<>();
    private final AtomicInteger removals = new AtomicInteger();

    private GatedDirectComponent() {}

    /** Takes the stock component's place, in a context that has no endpoints yet. */
    static void install(CamelContext context) {
        GatedDirectComponent gated = new GatedDirectComponent();
        if (context.removeComponent(SCHEME) instanceof DirectComponent configured) {
            gated.setBlock(configured.isBlock());
            gated.setTimeout(configured.getTimeout());
            gated.setLazyStartProducer(configured.isLazyStartProducer());
        }
        context.addComponent(SCHEME, gated);
    }

    Gate gateOf(Endpoint endpoint) {
        return gates.computeIfAbsent(keyOf(endpoint), key -> new Gate());
    }

    private static String keyOf(Endpoint endpoint) {
        return StringHelper.before(endpoint.getEndpointUri(), "?", endpoint.getEndpointUri());
    }

    @Override
    protected Endpoint createEndpoint(String uri, String name, Map<String, Object> parameters) throws Exception {
        DirectEndpoint endpoint = new DirectEndpoint(uri, this) {
            @Override
            public Producer createProducer() {
                return new Sender(this);
            }
        };
        endpoint.setBlock(isBlock());
        endpoint.setTimeout(getTimeout());
        setProperties(endpoint, parameters);
        return endpoint;
    }

    @Override
    public void removeConsumer(String key, DirectConsumer consumer) {
        super.removeConsumer(key, consumer);
        removals.incrementAndGet();
    }

    /** A stock producer, which remembers its consumer and so serves only until the next one is removed. */
    private record Stock(int removals, AsyncProducer producer) {}

    private final class Sender extends DefaultAsyncProducer {

        private final DirectEndpoint endpoint;
        private final Gate gate;
        private volatile @Nullable Stock stock;

        Sender(DirectEndpoint endpoint) {
            super(endpoint);
            this.endpoint = endpoint;
            this.gate = gateOf(endpoint);
        }

        @Override
        public boolean process(Exchange exchange, AsyncCallback callback) {
            try {
                gate.enter(exchange);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                exchange.setException(e);
                callback.done(true);
                return true;
            }
            return current().process(exchange, doneSync -> {
                gate.leave();
                callback.done(doneSync);
            });
        }

        private AsyncProducer current() {
            int now = removals.get();
            Stock known = stock;
            if (known == null || known.removals != now) {
                known = new Stock(now, new DirectProducer(endpoint, keyOf(endpoint)));
                stock = known;
            }
            return known.producer;
        }
    }
}
