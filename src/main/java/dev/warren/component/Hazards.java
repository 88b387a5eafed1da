package dev.warren.component;

import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.model.AggregateDefinition;
import org.apache.camel.model.OnCompletionDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.ResequenceDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.processor.aggregate.AggregateProcessor;
import org.apache.camel.spi.RecoverableAggregationRepository;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Names, at the start, the steps that hand a delivery to memory in a way that Warren cannot follow. */
final class Hazards {
    private static final Logger LOG = LoggerFactory.getLogger(Hazards.class);

    private Hazards() {}

    static void warn(Reach reach) {
        CamelContext camel = reach.camel();
        if (camel == null) {
            return;
        }
        for (RouteDefinition route : reach.routes()) {
            for (ProcessorDefinition<?> step : Steps.all(route.getOutputs(), ProcessorDefinition.class)) {
                String remedy = remedy(camel, step);
                if (remedy != null) {
                    LOG.warn(
                            "Route {}, step {}: a message is acked while this step has it only in memory, so a crash"
                                    + " can lose it. {}",
                            route.getRouteId(),
                            step.getId() == null ? step.getShortName() : step.getId(),
                            remedy);
                }
            }
        }
    }

    private static @Nullable String remedy(CamelContext camel, ProcessorDefinition<?> step) {
        if (step instanceof ResequenceDefinition) {
            return "Publish in order instead, or use an aggregate that sorts its group.";
        }
        if (step instanceof OnCompletionDefinition completion && "true".equals(completion.getParallelProcessing())) {
            return "Remove parallelProcessing, or use a wireTap.";
        }
        if (step instanceof AggregateDefinition
                && camel.getProcessor(step.getId()) instanceof AggregateProcessor aggregator
                && !HoldingStrategy.suits(aggregator)
                && !(aggregator.getAggregationRepository() instanceof RecoverableAggregationRepository)) {
            return "Use the default repository with no discard option and no optimistic locking, or a persistent one.";
        }
        Steps steps = new Steps(camel);
        String scheme = steps.scheme(step);
        if (scheme.equals(HoldingSedaComponent.SCHEME)) {
            if (!(camel.hasComponent(scheme) instanceof HoldingSedaComponent)
                    || steps.uri(step).contains("discardWhenFull=true")) {
                return "Use the built-in seda component with blockWhenFull=true, or direct:.";
            }
        }
        return List.of("disruptor", "disruptor-vm", "stub").contains(scheme) ? "Use seda: or direct:." : null;
    }
}
