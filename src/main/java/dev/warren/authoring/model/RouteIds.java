package dev.warren.authoring.model;

import dev.warren.authoring.source.FileNames;
import dev.warren.authoring.source.Nodes;
import dev.warren.authoring.source.Source;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.snakeyaml.engine.v2.nodes.Node;

/**
 * The ids for those routes of a file that have none written: the file's path and a number. A private queue and its dead
 * queue go by their route's id, so a route keeps its number from one save to the next, wherever it moves in the file.
 */
public final class RouteIds {

    private static final String TEMPLATED = "templatedRoute";
    private static final Set<String> KINDS = Set.of("route", "from", TEMPLATED);

    private final String stem;
    private final List<Node> routes;
    private final Map<Node, String> ids;

    private RouteIds(String stem, List<Node> routes, Map<Node, String> kept, Set<String> retired) {
        this.stem = stem;
        this.routes = routes;
        ids = new HashMap<>(kept);
        Set<String> taken = new HashSet<>(retired);
        routes.forEach(route -> taken.add(written(route)));
        for (int place = 0; place < routes.size(); place++) {
            for (int number = place + 1; !ids.containsKey(routes.get(place)); number++) {
                if (taken.add(stem + "-" + number)) {
                    ids.put(routes.get(place), stem + "-" + number);
                }
            }
        }
    }

    /** Numbers the routes among a file's items by their place. */
    static RouteIds of(Source source, List<Node> items) {
        List<Node> routes = items.stream()
                .filter(item ->
                        KINDS.stream().anyMatch(kind -> Nodes.value(item, kind).isPresent()))
                .toList();
        return new RouteIds(FileNames.stem(source.path()).replace('/', '-'), routes, Map.of(), Set.of());
    }

    /** Gives each route the id of the one most like it in the last save, and a route like none an id that none had. */
    RouteIds after(RouteIds before, CamelContext context) {
        Function<Node, String> content =
                node -> Digest.of(List.of(node), context).content();
        List<Function<Node, String>> likenesses = List.of(
                content,
                route -> part(route, "uri", "parameters", "routeTemplateRef")
                        .map(content)
                        .toList()
                        .toString(),
                route -> part(route, "steps", "routeTemplateRef")
                        .map(content)
                        .toList()
                        .toString(),
                route -> part(route, "uri")
                        .map(uri -> Nodes.text(uri).replaceFirst("\\?.*", ""))
                        .toList()
                        .toString());
        Map<Node, String> kept = new HashMap<>();
        List<Node> left = new ArrayList<>(before.routes);
        for (Function<Node, String> likeness : likenesses) {
            Function<Node, List<String>> key = route -> List.of(written(route), likeness.apply(route));
            Map<List<String>, Deque<Node>> alike = new HashMap<>();
            left.forEach(old -> alike.computeIfAbsent(key.apply(old), unused -> new ArrayDeque<>())
                    .add(old));
            for (Node route : routes) {
                Deque<Node> olds = kept.containsKey(route) ? null : alike.get(key.apply(route));
                if (olds != null && !olds.isEmpty()) {
                    Node old = olds.remove();
                    left.remove(old);
                    kept.put(route, before.idOf(old));
                }
            }
        }
        return new RouteIds(stem, routes, kept, Set.copyOf(before.ids.values()));
    }

    /** An id for each route that Camel makes of the file without a template, in Camel's order: REST routes last. */
    List<String> plain(int count) {
        return Stream.concat(
                        routes.stream().filter(route -> !isTemplated(route)).map(this::idOf),
                        Stream.iterate(1, number -> number + 1).map(number -> stem + "-rest-" + number))
                .limit(count)
                .toList();
    }

    List<String> templated() {
        return routes.stream().filter(RouteIds::isTemplated).map(this::idOf).toList();
    }

    private String idOf(Node route) {
        return Objects.requireNonNull(ids.get(route));
    }

    private static boolean isTemplated(Node route) {
        return Nodes.value(route, TEMPLATED).isPresent();
    }

    private static String written(Node route) {
        Node body = Nodes.children(route).get(0);
        return Nodes.value(body, "id")
                .or(() -> Nodes.value(body, "routeId"))
                .map(Nodes::text)
                .orElse("");
    }

    /** The values of some keys of a route's {@code from}, or of a templated route. */
    private static Stream<Node> part(Node route, String... keys) {
        Node body = Nodes.children(route).get(0);
        Node from = Nodes.value(body, "from").orElse(body);
        return Stream.of(keys).flatMap(key -> Nodes.value(from, key).stream());
    }
}
