package dev.warren.console;

import dev.warren.amqp.QueueNames;
import dev.warren.amqp.Tally;
import dev.warren.amqp.operate.Census;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The live numbers of a graph's nodes and edges, at one moment. Counts only grow; the page makes rates of them. */
final class Figures {
    private final Map<String, Watched> routes = new HashMap<>();
    private final Map<Depths.Place, Census.Family> depths;
    private final Map<Graph.Ref, Long> passed = new HashMap<>();

    Figures(Graph graph, List<Watched> routes, Map<Depths.Place, Census.Family> depths) {
        routes.forEach(route -> this.routes.put(route.id(), route));
        this.depths = depths;
        for (Graph.Edge edge : graph.edges()) {
            if (edge.from().kind() == Graph.Kind.ROUTE) {
                passed.merge(edge.to(), count(edge), Long::sum);
            } else if (edge.to().kind() == Graph.Kind.ROUTE) {
                passed.merge(edge.from(), count(edge), Long::sum);
            }
        }
    }

    /** A number that rises when messages pass the edge. Only for a route's publishes is it their exact count. */
    long count(Graph.Edge edge) {
        if (edge.to().kind() == Graph.Kind.ROUTE) {
            return route(edge.to()).meter().begun();
        }
        if (edge.from().kind() == Graph.Kind.ROUTE) {
            Tally tally = route(edge.from()).tally();
            Number sent = (edge.to().kind() == Graph.Kind.DEFAULT ? tally.toQueues() : tally.toExchanges())
                    .get(edge.to().name());
            return sent == null ? 0 : sent.longValue();
        }
        if (edge.from().kind() == Graph.Kind.DEFAULT) {
            return passed.getOrDefault(edge.from(), 0L);
        }
        // The broker does not say what passes a binding, so this is what has reached the queue.
        return passed.getOrDefault(edge.to(), 0L)
                + family(edge.to())
                        .map(Census.Family::own)
                        .map(Census.Depth::messages)
                        .orElse(0L);
    }

    Map<String, Object> of(Graph.Ref node) {
        return switch (node.kind()) {
            case ROUTE -> of(route(node));
            case EXCHANGE, DEFAULT -> Map.of("count", passed.getOrDefault(node, 0L));
            case QUEUE, PRIVATE -> ofQueue(node);
        };
    }

    private static Map<String, Object> of(Watched route) {
        Meter meter = route.meter();
        Map<String, Object> figures = new HashMap<>(Map.of(
                "state", route.state(),
                "canPause", route.canPause(),
                "revision", System.identityHashCode(meter),
                "count", meter.begun(),
                "inFlight", meter.inFlight(),
                "failed", meter.failed()));
        for (Tally.Event event : Tally.Event.values()) {
            figures.put(event.name().toLowerCase(Locale.ROOT), route.tally().count(event));
        }
        List<Long> buckets = meter.buckets();
        long timed = buckets.stream().mapToLong(Long::longValue).sum();
        if (timed > 0) {
            figures.put("meanSeconds", meter.seconds() / timed);
            int bucket = 0;
            for (long below = buckets.get(0); below < timed * 0.99; below += buckets.get(bucket)) {
                bucket++;
            }
            if (Double.isFinite(Meter.BOUNDS.get(bucket))) {
                figures.put("p99Seconds", Meter.BOUNDS.get(bucket));
            }
        }
        return figures;
    }

    private Map<String, Object> ofQueue(Graph.Ref node) {
        Map<String, Object> figures = new HashMap<>(
                Map.of("count", passed.getOrDefault(node, 0L), "deadQueue", QueueNames.dead(node.name())));
        family(node).ifPresent(family -> {
            figures.put("exists", family.exists());
            if (family.own() != null) {
                figures.put("depth", family.own().messages());
                figures.put("consumers", family.own().consumers());
            }
            figures.put("dead", family.dead() == null ? 0 : family.dead().messages());
        });
        return figures;
    }

    private Optional<Census.Family> family(Graph.Ref queue) {
        return Optional.ofNullable(depths.get(new Depths.Place(queue.name(), queue.kind() == Graph.Kind.PRIVATE)));
    }

    private Watched route(Graph.Ref node) {
        return Objects.requireNonNull(routes.get(node.name()));
    }
}
