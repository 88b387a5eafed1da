package dev.warren.authoring.testing;

import dev.warren.authoring.model.Address;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.PollingConsumer;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.catalog.DefaultCamelCatalog;
import org.apache.camel.spi.ComponentResolver;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.support.DefaultEndpoint;
import org.apache.camel.support.DefaultProducer;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ProcessorPollingConsumer;
import org.apache.camel.tooling.model.ComponentModel;
import org.apache.camel.util.function.ThrowingBiConsumer;

/** Takes the place of every component that would reach outside the process, also for URIs that a route computes. */
final class StandIn extends DefaultComponent {

    private static final Set<String> LOCAL = Set.of("direct", "bean", "class", "language", "log", "mock", "ref");

    private final ThrowingBiConsumer<Address, Exchange, Exception> receiver;

    private StandIn(ThrowingBiConsumer<Address, Exchange, Exception> receiver) {
        this.receiver = receiver;
        setAutowiredEnabled(false);
    }

    static void install(CamelContext context, ThrowingBiConsumer<Address, Exchange, Exception> receiver) {
        Set<String> existing = new HashSet<>(context.getComponentNames());
        existing.addAll(
                context.getRegistry().findByTypeWithName(Component.class).keySet());
        existing.stream().filter(StandIn::replaces).forEach(scheme -> {
            context.removeComponent(scheme);
            context.addComponent(scheme, new StandIn(receiver));
        });
        ComponentResolver real = PluginHelper.getComponentResolver(context);
        context.getCamelContextExtension()
                .addContextPlugin(
                        ComponentResolver.class,
                        (scheme, camel) ->
                                replaces(scheme) ? new StandIn(receiver) : real.resolveComponent(scheme, camel));
    }

    /** Components that only transform or validate a message, such as {@code xslt}, do their real work. */
    static boolean replaces(String scheme) {
        if (LOCAL.contains(scheme) || scheme.equals(Address.RABBIT) || scheme.equals("warren")) {
            return !LOCAL.contains(scheme);
        }
        ComponentModel model = new DefaultCamelCatalog().componentModel(scheme);
        return model == null || model.isRemote() || !model.getLabel().matches(".*(transformation|validation).*");
    }

    @Override
    public boolean useRawUri() {
        return true;
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) {
        parameters.clear();
        return new Inlet(uri, Address.parse(uri));
    }

    private final class Inlet extends DefaultEndpoint {

        private final Address address;

        Inlet(String uri, Address address) {
            super(uri, StandIn.this);
            this.address = address;
        }

        @Override
        public Producer createProducer() {
            return new DefaultProducer(this) {
                @Override
                public void process(Exchange exchange) throws Exception {
                    receiver.accept(address, exchange);
                }
            };
        }

        @Override
        public PollingConsumer createPollingConsumer() {
            return new ProcessorPollingConsumer(this, exchange -> receiver.accept(address, exchange));
        }

        @Override
        public Consumer createConsumer(Processor processor) {
            throw new UnsupportedOperationException("In a test, a route's input is replaced");
        }
    }
}
