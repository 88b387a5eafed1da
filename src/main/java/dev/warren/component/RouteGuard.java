package dev.warren.component;

import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.ExchangePattern;
import org.apache.camel.NamedNode;
import org.apache.camel.Processor;
import org.apache.camel.Route;
import org.apache.camel.model.EnrichDefinition;
import org.apache.camel.model.IdempotentConsumerDefinition;
import org.apache.camel.model.MulticastDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.SplitDefinition;
import org.apache.camel.model.ToDefinition;
import org.apache.camel.model.ToDynamicDefinition;
import org.apache.camel.model.WireTapDefinition;
import org.apache.camel.processor.WireTapProcessor;
import org.apache.camel.processor.aggregate.AggregateProcessor;
import org.apache.camel.processor.idempotent.IdempotentConsumer;
import org.apache.camel.spi.InterceptStrategy;
import org.apache.camel.support.AsyncProcessorConverterHelper;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.util.concurrent.SynchronousExecutorService;
import org.jspecify.annotations.Nullable;

/** Fits the steps of one route, as Camel builds them, with what the promises need. */
final class RouteGuard implements InterceptStrategy {
    private final Route route;
    private final RouteDefinition definition;
    private final Steps steps;
    private final Sites sites;
    private final List<SplitDefinition> splits;
    private final boolean mayBeFed;

    private RouteGuard(Route route, RouteDefinition definition) {
        this.route = route;
        this.definition = definition;
        this.steps = new Steps(route.getCamelContext());
        this.sites = new Sites(route, definition);
        this.splits = Steps.all(definition.getOutputs(), SplitDefinition.class);
        this.mayBeFed = steps.component(definition.getInput()) != null
                || Reach.isInProcess(steps.address(definition.getInput()));
    }

    static void install(Route route) {
        if (route.getRoute() instanceof RouteDefinition definition) {
            ErrorHandlers.keepFailedDeadLetters(route);
            FailedParts.install(route, definition);
            route.getInterceptStrategies().add(new RouteGuard(route, definition));
        }
    }

    @Override
    public Processor wrapProcessorInInterceptors(
            CamelContext camel, NamedNode step, Processor target, @Nullable Processor unwrapped) throws Exception {
        Processor fitted = fit(camel, step, target, unwrapped == null ? target : unwrapped);
        if (step.equals(Steps.trunk(definition).stream().findFirst().orElse(null))) {
            fitted = Entrance.of(steps.uri(definition.getInput()), fitted);
        }
        return mayBeFed && steps.component(step) == null ? new ErrorTrap(fitted) : fitted;
    }

    private Processor fit(CamelContext camel, NamedNode step, Processor target, Processor own) throws Exception {
        Site site = sites.of(step);
        if (step instanceof SplitDefinition || step instanceof MulticastDefinition) {
            String tag = step instanceof SplitDefinition split ? tag(split) : null;
            return Parts.around(
                    target, tag, site, () -> WarrenComponent.of(camel).resumers());
        }
        if (own instanceof AggregateProcessor aggregator && HoldingStrategy.suits(aggregator)) {
            HoldingStrategy.install(aggregator, camel);
        } else if (own instanceof WireTapProcessor tap && step instanceof WireTapDefinition<?> tapping) {
            return guard(tapping, tap, target);
        } else if (own instanceof IdempotentConsumer consumer && step instanceof IdempotentConsumerDefinition scope) {
            return new IdempotentStep(target, consumer, Reach.from(camel, scope).handsOff());
        } else if (step instanceof EnrichDefinition) {
            return Entrance.enriching(target);
        } else if (step instanceof ToDynamicDefinition dynamic && steps.component(step) != null) {
            Processor send = new DynamicUri(camel, steps.uri(step)).sender(dynamic);
            return site == null ? send : site.around(send);
        } else if (step instanceof ToDefinition && site != null) {
            if (steps.component(step) != null) {
                return site.around(target);
            }
            if (site == Site.LAST && steps.scheme(step).equals("direct")) {
                return Site.through(target);
            }
        }
        // Camel warns of an interceptor that hands back a synchronous step, such as validate, even unchanged.
        return AsyncProcessorConverterHelper.convert(target);
    }

    /** The same in each run of the same route. */
    private String tag(SplitDefinition split) {
        int place = (route.getRouteId() + "#" + splits.indexOf(split)).hashCode();
        return Integer.toUnsignedString(place, Character.MAX_RADIX);
    }

    /** A tapped copy holds its delivery. A tap to RabbitMQ needs no thread of its own, and so keeps its order. */
    private Processor guard(WireTapDefinition<?> step, WireTapProcessor tap, Processor target) throws Exception {
        CamelContext camel = route.getCamelContext();
        Processor prepare = tap.getOnPrepare();
        Processor hold = copy -> {
            if (prepare != null) {
                prepare.process(copy);
            }
            Hold.until(copy);
        };
        if (steps.component(step) == null) {
            tap.setOnPrepare(hold);
            return target;
        }
        Processor send = Site.LAST.around(new DynamicUri(camel, steps.uri(step)).sender(step));
        Processor handled = camel.getCamelContextExtension().createErrorHandler(route, send);
        WireTapProcessor inOrder = new WireTapProcessor(
                null,
                PluginHelper.getInternalProcessorFactory(camel).addUnitOfWorkProcessorAdvice(camel, handled, route),
                tap.getUri(),
                ExchangePattern.InOnly,
                tap.isCopy(),
                new SynchronousExecutorService(),
                false,
                false);
        inOrder.setCamelContext(camel);
        inOrder.setOnPrepare(hold);
        return inOrder;
    }
}
