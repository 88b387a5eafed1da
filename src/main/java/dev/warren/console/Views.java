package dev.warren.console;

import dev.warren.amqp.Message;
import dev.warren.amqp.Secrets;
import io.vertx.ext.web.RoutingContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.support.PluginHelper;
import org.jspecify.annotations.Nullable;

/** What the page reads: the state of everything, once a second, and the source of a route. Thread-safe. */
final class Views {
    private static final long DEPTHS_MILLIS = 200;

    private final Watch watch;
    private final Depths depths;
    private final RouteFiles files;
    private @Nullable Drawing drawing;

    private record Drawing(Graph graph, String version, Map<String, Object> layout) {}

    Views(Watch watch, Depths depths, RouteFiles files) {
        this.watch = watch;
        this.depths = depths;
        this.files = files;
    }

    /** The layout comes along only if the page's own, which it names in {@code drawn}, is out of date. */
    void state(RoutingContext request) {
        List<Watched> routes = watch.routes();
        Drawing current = draw(Graph.of(routes));
        Figures figures = new Figures(current.graph(), routes, depths.read(DEPTHS_MILLIS));
        Map<String, Object> counts = new HashMap<>();
        current.graph().nodes().forEach(node -> counts.put(node.ref().id(), figures.of(node.ref())));
        current.graph().edges().forEach(edge -> counts.put(edge.id(), Map.of("count", figures.count(edge))));
        Map<String, Object> state =
                new HashMap<>(Map.of("version", current.version(), "figures", counts, "errors", files.errors()));
        if (!current.version().equals(request.queryParams().get("drawn"))) {
            state.put("layout", current.layout());
        }
        if (watch.camel().isStarted()) {
            state.put("broker", watch.broker().toString());
        }
        watch.obstacle().ifPresent(why -> state.put("obstacle", why));
        Replies.json(request, 200, state);
    }

    private synchronized Drawing draw(Graph graph) {
        if (drawing == null || !drawing.graph().equals(graph)) {
            drawing = new Drawing(graph, Message.newId(), Layout.of(graph));
        }
        return drawing;
    }

    /** A Java route has no file, and is shown as the YAML that says the same. */
    void source(RoutingContext request) throws Exception {
        Watched route = watch.route(String.valueOf(request.queryParams().get("route")));
        Optional<RouteFiles.Source> source = files.sourceOf(route.id());
        String text = source.isPresent()
                ? source.get().text()
                : PluginHelper.getModelToYAMLDumper(watch.camel())
                        .dumpModelAsYaml(watch.camel(), route.meter().definition(), false, true, false, false);
        Replies.json(
                request,
                200,
                Map.of("file", source.map(RouteFiles.Source::file).orElse(""), "text", Secrets.hide(text)));
    }
}
