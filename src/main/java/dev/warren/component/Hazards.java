package dev.warren.component;

import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.model.AggregateDefinition;
import org.apache.camel.model.IdempotentConsumerDefinition;
import org.apache.camel.model.MulticastDefinition;
import org.apache.camel.model.OnCompletionDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RecipientListDefinition;
import org.apache.camel.model.ResequenceDefinition;
import org.apache.camel.model.SplitDefinition;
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
        for (ProcessorDefinition<?> step : reach.steps()) {
            String remedy = remedy(reach.camel(), step);
            if (remedy != null) {
                warn(
                        step,
                        "a message is acked while this step has it only in memory, so a crash can lose it. " + remedy);
            } else if (step instanceof IdempotentConsumerDefinition
                    && Reach.from(reach.camel(), step).handsOff()) {
                warn(
                        step,
                        "its steps go on in memory after the key is stored, so it lets retried and redelivered messages"
                                + " pass. To skip those too, put it after the seda, wireTap or aggregate.");
            }
        }
    }

    private static void warn(ProcessorDefinition<?> step, String text) {
        LOG.warn(
                "Route {}, step {}: {}",
                ProcessorDefinitionHelper.getRouteId(step),
                step.getId() == null ? step.getShortName() : step.getId(),
                text);
    }

    private static boolean abandonsLateParts(ProcessorDefinition<?> step) {
        String timeout = step instanceof SplitDefinition split
                ? split.getTimeout()
                : step instanceof MulticastDefinition multicast
                        ? multicast.getTimeout()
                        : step instanceof RecipientListDefinition<?> list ? list.getTimeout() : null;
        return timeout != null && !timeout.equals("0");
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
        if (abandonsLateParts(step)) {
            return "Remove the timeout, after which its late parts run on unwatched.";
        }
        Steps steps = new Steps(camel);
        String scheme = steps.scheme(step);
        if (scheme.equals(HoldingSedaComponent.SCHEME)) {
            if (!(camel.hasComponent(scheme) instanceof HoldingSedaComponent)
                    || steps.uri(step).matches("(?s).*discard(WhenFull|IfNoConsumers)=true.*")) {
                return "Use the built-in seda component with no discard option, or direct:.";
            }
        }
        return List.of("disruptor", "disruptor-vm", "stub").contains(scheme) ? "Use seda: or direct:." : null;
    }
}
