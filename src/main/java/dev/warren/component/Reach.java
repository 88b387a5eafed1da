package dev.warren.component;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.apache.camel.Route;
import org.apache.camel.model.AggregateDefinition;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.WireTapDefinition;
import org.jspecify.annotations.Nullable;

/**
 * A route or a block of steps, and the routes that its messages can reach within the process, by {@code direct:} and
 * {@code seda:}.
 */
record Reach(CamelContext camel, List<ProcessorDefinition<?>> blocks) {
    /** A consumer that an application has made by itself has no route, and reaches nothing that is known. */
    static Reach of(CamelContext camel, @Nullable Route route) {
        return route != null && route.getRoute() instanceof RouteDefinition start
                ? from(camel, start)
                : new Reach(camel, List.of());
    }

    static Reach from(CamelContext camel, ProcessorDefinition<?> start) {
        Steps steps = new Steps(camel);
        List<ProcessorDefinition<?>> blocks = new ArrayList<>(List.of(start));
        for (int i = 0; i < blocks.size(); i++) {
            Set<String> called = Steps.all(blocks.get(i).getOutputs(), ProcessorDefinition.class).stream()
                    .map(steps::address)
                    .filter(Reach::isInProcess)
                    .collect(Collectors.toSet());
            if (!called.isEmpty()) {
                for (RouteDefinition other : all(camel)) {
                    if (called.contains(steps.address(other.getInput())) && !blocks.contains(other)) {
                        blocks.add(other);
                    }
                }
            }
        }
        return new Reach(camel, blocks);
    }

    static boolean isInProcess(String address) {
        return address.startsWith("direct:") || address.startsWith("seda:");
    }

    /** Whether messages from RabbitMQ can reach the route. */
    static boolean isFed(Route route) {
        CamelContext camel = route.getCamelContext();
        Steps steps = new Steps(camel);
        return route.getRoute() instanceof RouteDefinition own
                && (steps.component(own.getInput()) != null
                        || all(camel).stream()
                                .filter(start -> steps.component(start.getInput()) != null)
                                .anyMatch(start -> from(camel, start).blocks().contains(own)));
    }

    private static List<RouteDefinition> all(CamelContext camel) {
        return List.copyOf(((ModelCamelContext) camel).getRouteDefinitions());
    }

    List<ProcessorDefinition<?>> steps() {
        List<ProcessorDefinition<?>> all = new ArrayList<>();
        blocks.forEach(block ->
                Steps.all(block.getOutputs(), ProcessorDefinition.class).forEach(all::add));
        return all;
    }

    boolean has(Predicate<ProcessorDefinition<?>> which) {
        return steps().stream().anyMatch(which);
    }

    boolean aggregates() {
        return has(AggregateDefinition.class::isInstance);
    }

    /** Whether work goes on in memory after the step that began it has ended. */
    boolean handsOff() {
        return aggregates()
                || has(step -> step instanceof WireTapDefinition
                        || new Steps(camel).scheme(step).equals(HoldingSedaComponent.SCHEME));
    }
}
