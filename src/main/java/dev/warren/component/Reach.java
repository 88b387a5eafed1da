package dev.warren.component;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.apache.camel.Route;
import org.apache.camel.model.AggregateDefinition;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteDefinition;
import org.jspecify.annotations.Nullable;

/** A route and those that its messages can reach within the process, by {@code direct:} and {@code seda:}. */
record Reach(@Nullable CamelContext camel, List<RouteDefinition> routes) {

    static Reach from(@Nullable Route route) {
        return route != null && route.getRoute() instanceof RouteDefinition start
                ? from(route.getCamelContext(), start)
                : new Reach(null, List.of());
    }

    private static Reach from(CamelContext camel, RouteDefinition start) {
        Steps steps = new Steps(camel);
        List<RouteDefinition> routes = new ArrayList<>(List.of(start));
        for (int i = 0; i < routes.size(); i++) {
            Set<String> called = Steps.all(routes.get(i).getOutputs(), ProcessorDefinition.class).stream()
                    .map(steps::address)
                    .filter(Reach::isInProcess)
                    .collect(Collectors.toSet());
            if (!called.isEmpty()) {
                for (RouteDefinition other : all(camel)) {
                    if (called.contains(steps.address(other.getInput())) && !routes.contains(other)) {
                        routes.add(other);
                    }
                }
            }
        }
        return new Reach(camel, routes);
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
                                .anyMatch(start -> from(camel, start).routes().contains(own)));
    }

    private static List<RouteDefinition> all(CamelContext camel) {
        return List.copyOf(((ModelCamelContext) camel).getRouteDefinitions());
    }

    boolean aggregates() {
        return routes.stream()
                .anyMatch(route -> !Steps.all(route.getOutputs(), AggregateDefinition.class)
                        .isEmpty());
    }
}
