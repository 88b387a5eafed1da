package dev.warren.component;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.camel.NamedNode;
import org.apache.camel.Route;
import org.apache.camel.model.ChoiceDefinition;
import org.apache.camel.model.FilterDefinition;
import org.apache.camel.model.LogDefinition;
import org.apache.camel.model.MulticastDefinition;
import org.apache.camel.model.OnExceptionDefinition;
import org.apache.camel.model.PipelineDefinition;
import org.apache.camel.model.PollDefinition;
import org.apache.camel.model.PollEnrichDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.SplitDefinition;
import org.apache.camel.model.StepDefinition;
import org.apache.camel.model.ThrottleDefinition;
import org.apache.camel.model.ToDefinition;
import org.apache.camel.model.TryDefinition;
import org.jspecify.annotations.Nullable;

/**
 * Finds the steps of a route at which the next message may start before this one's confirm has come, without ever
 * overtaking it. Any step that this does not know waits on its thread.
 */
final class Sites {
    /** Steps that only edit the message or choose among other steps. */
    private static final Set<String> QUICK = Set.of(
            "setBody",
            "setHeader",
            "setHeaders",
            "setProperty",
            "setVariable",
            "transform",
            "convertBodyTo",
            "removeHeader",
            "removeHeaders",
            "removeProperty",
            "marshal",
            "unmarshal",
            "choice",
            "filter",
            "step",
            "pipeline");

    private final Steps steps;
    private final IdentityHashMap<NamedNode, Site> sites = new IdentityHashMap<>();

    Sites(Route route, RouteDefinition definition) {
        steps = new Steps(route.getCamelContext());
        if (!Reach.from(route.getCamelContext(), definition).has(Sites::holdsUntilTheEnd)) {
            List<ProcessorDefinition<?>> trunk = Steps.trunk(definition);
            for (int i = 1; i <= trunk.size(); i++) {
                List<ProcessorDefinition<?>> later = trunk.subList(i, trunk.size());
                if (trunk.get(i - 1) instanceof ToDefinition to
                        && steps.endpoint(to) != null
                        && areQuick(later)
                        && !mayOvertake(trunk.subList(0, i), later)) {
                    sites.put(to, Site.TRUNK);
                }
            }
            markLast(trunk, Site.LAST);
        }
        // A handler would act on each part's failure as it happens.
        if (Steps.all(definition.getOutputs(), OnExceptionDefinition.class).isEmpty() && ErrorHandlers.isPlain(route)) {
            markParts(definition.getOutputs());
        }
    }

    @Nullable
    Site of(NamedNode step) {
        return sites.get(step);
    }

    /** The next message would wait for what this step holds, with the turn that this one needs to end. */
    private static boolean holdsUntilTheEnd(ProcessorDefinition<?> step) {
        return step instanceof PollEnrichDefinition
                || step instanceof PollDefinition
                || (step instanceof ThrottleDefinition throttle
                        && throttle.getMode() != null
                        && !throttle.getMode().equalsIgnoreCase("TotalRequests"));
    }

    /** Whether the next message's earlier steps may publish where this one's later steps have yet to. */
    private boolean mayOvertake(List<ProcessorDefinition<?>> earlier, List<ProcessorDefinition<?>> later) {
        return Steps.all(later, ToDefinition.class).stream()
                .map(steps::endpoint)
                .anyMatch(target -> target != null
                        && Steps.all(earlier, ProcessorDefinition.class).stream()
                                .anyMatch(step -> steps.mayPublishLike(step, target)));
    }

    /** Overlapping starts the whole prefetch, and a stop has to finish all that has started. */
    private boolean areQuick(List<ProcessorDefinition<?>> later) {
        return Steps.all(later, ProcessorDefinition.class).stream()
                .allMatch(step -> QUICK.contains(step.getShortName()) || isInert(step) || isOneWayPublish(step));
    }

    private boolean isOneWayPublish(NamedNode step) {
        WarrenEndpoint target = steps.endpoint(step);
        return target != null
                && step instanceof ToDefinition to
                && !"InOut".equals(to.getPattern())
                && !target.getExchangePattern().isOutCapable();
    }

    private void markLast(List<ProcessorDefinition<?>> sequence, Site site) {
        for (int i = sequence.size() - 1; i >= 0; i--) {
            ProcessorDefinition<?> step = sequence.get(i);
            mark(step, site);
            // Within a split, even a log line would claim too early that the part is sent.
            if (site == Site.PART || !isInert(step)) {
                return;
            }
        }
    }

    private void mark(ProcessorDefinition<?> step, Site site) {
        if (step instanceof ChoiceDefinition choice) {
            choice.getWhenClauses().forEach(when -> markLast(when.getOutputs(), site));
            if (choice.getOtherwise() != null) {
                markLast(choice.getOtherwise().getOutputs(), site);
            }
        } else if (step instanceof FilterDefinition
                || step instanceof StepDefinition
                || step instanceof PipelineDefinition) {
            markLast(step.getOutputs(), site);
        } else if (step instanceof TryDefinition attempt) {
            if (site == Site.LAST && attempt.getFinallyClause() == null) {
                markLast(attempt.getOutputsWithoutCatches(), site);
            }
        } else {
            sites.put(step, site);
        }
    }

    private boolean isInert(ProcessorDefinition<?> step) {
        return step instanceof LogDefinition
                || (step instanceof ToDefinition
                        && List.of("log", "mock", SettleComponent.SCHEME).contains(steps.scheme(step)));
    }

    private void markParts(List<ProcessorDefinition<?>> route) {
        for (SplitDefinition split : Steps.all(route, SplitDefinition.class)) {
            if (split.getAggregationStrategy() == null
                    && split.getAggregationStrategyBean() == null
                    && split.getExecutorService() == null
                    && split.getExecutorServiceBean() == null
                    && areOff(split.getParallelProcessing(), split.getStopOnException(), split.getShareUnitOfWork())) {
                markLast(split.getOutputs(), Site.PART);
            }
        }
        for (MulticastDefinition multicast : Steps.all(route, MulticastDefinition.class)) {
            if (multicast.getAggregationStrategy() == null
                    && multicast.getAggregationStrategyBean() == null
                    && multicast.getExecutorService() == null
                    && multicast.getExecutorServiceBean() == null
                    && areOff(
                            multicast.getParallelProcessing(),
                            multicast.getStopOnException(),
                            multicast.getShareUnitOfWork())) {
                multicast.getOutputs().forEach(branch -> mark(branch, Site.PART));
            }
        }
    }

    private static boolean areOff(@Nullable String... options) {
        for (String option : options) {
            if (option != null && !option.equals("false")) {
                return false;
            }
        }
        return true;
    }
}
