package dev.warren.component;

import org.apache.camel.CamelContext;
import org.apache.camel.Route;
import org.apache.camel.component.timer.TimerEndpoint;
import org.apache.camel.spi.ComponentResolver;
import org.apache.camel.spi.ContextServicePlugin;
import org.apache.camel.spi.TypeConverterLoader;
import org.apache.camel.spi.TypeConverterRegistry;
import org.apache.camel.support.LifecycleStrategySupport;
import org.apache.camel.support.PluginHelper;

/**
 * Installs Warren in every Camel context that has it on its class path, whatever the order of the jars. Camel seeks
 * plugins on the JVM's own class path alone, which under {@code mvn camel:run} or in a container of applications is not
 * the application's. It seeks type converters everywhere, so Warren comes in that way too.
 */
public final class WarrenPlugin implements ContextServicePlugin, TypeConverterLoader {

    /** Called by Camel's service loader. */
    public WarrenPlugin() {}

    @Override
    public void load(TypeConverterRegistry converters) {
        if (converters.getCamelContext() != null) {
            load(converters.getCamelContext());
        }
    }

    @Override
    public void load(CamelContext camel) {
        if (camel.getCamelContextExtension().isContextPluginInUse(WarrenPlugin.class)) {
            return;
        }
        camel.getCamelContextExtension().addContextPlugin(WarrenPlugin.class, this);
        ComponentResolver stock = PluginHelper.getComponentResolver(camel);
        ComponentResolver warren = (name, context) -> switch (name) {
            case WarrenComponent.SCHEME -> new WarrenComponent();
            case SettleComponent.SCHEME -> new SettleComponent();
            case HoldingSedaComponent.SCHEME -> new HoldingSedaComponent();
            default -> stock.resolveComponent(name, context);
        };
        camel.getCamelContextExtension().addContextPlugin(ComponentResolver.class, warren);
        camel.addLifecycleStrategy(new LifecycleStrategySupport() {
            @Override
            public void onRouteContextCreate(Route route) {
                RouteGuard.install(route);
            }

            @Override
            public void onContextStopping(CamelContext context) {
                endTightTimers(context);
            }
        });
    }

    /**
     * A timer with a negative delay fires on while its route is suspended. Since its confirms overlap, something would
     * always be in flight, and a graceful stop would never see the end of it.
     */
    private static void endTightTimers(CamelContext camel) {
        for (Route route : camel.getRoutes()) {
            if (route.getEndpoint() instanceof TimerEndpoint timer && timer.getDelay() < 0) {
                timer.setRepeatCount(1);
            }
        }
    }
}
