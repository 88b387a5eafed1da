package dev.warren.authoring.testing;

import dev.warren.authoring.model.Address;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.catalog.DefaultCamelCatalog;
import org.apache.camel.spi.ComponentResolver;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ProcessorEndpoint;
import org.apache.camel.tooling.model.ComponentModel;
import org.apache.camel.util.function.ThrowingBiConsumer;

/**
 * Takes the place of every component that would reach outside the process, also for URIs that a route computes.
 * Warren's own stays, since it also shapes the steps that use it; {@link Rig} replaces its endpoints.
 */
final class StandIn extends DefaultComponent {

    private static final Set<String> KEPT =
            Set.of("direct", "bean", "class", "language", "log", "mock", "ref", Address.RABBIT);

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
    private static boolean replaces(String scheme) {
        if (KEPT.contains(scheme) || scheme.equals("warren")) {
            return !KEPT.contains(scheme);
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
        Address address = Address.parse(uri);
        return new ProcessorEndpoint(uri, this, exchange -> receiver.accept(address, exchange));
    }
}
