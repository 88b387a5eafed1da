package dev.warren.component;

import org.apache.camel.CamelContext;
import org.apache.camel.Route;
import org.apache.camel.component.timer.TimerEndpoint;
import org.apache.camel.spi.ComponentResolver;
import org.apache.camel.spi.ContextServicePlugin;
import org.apache.camel.support.LifecycleStrategySupport;
import org.apache.camel.support.PluginHelper;

/** Installs Warren in every Camel context that has it on its class path, whatever the order of the jars. */
public final class WarrenPlugin implements ContextServicePlugin {

    /** Called by Camel's service loader. */
    public WarrenPlugin() {}

    @Override
    public void load(CamelContext camel) {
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
