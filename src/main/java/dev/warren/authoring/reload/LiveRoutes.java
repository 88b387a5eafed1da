package dev.warren.authoring.reload;

import dev.warren.authoring.check.Report;
import dev.warren.authoring.model.RouteFile;
import dev.warren.authoring.source.InvalidFileException;
import dev.warren.authoring.source.Problem;
import dev.warren.authoring.source.Source;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/**
 * The YAML routes of a context, kept in step with their files. One thread loads, watches and closes this, and closes it
 * before the context stops. Any thread may ask about it.
 */
public final class LiveRoutes implements AutoCloseable {

    private final Inputs inputs;
    private final Watcher.Listing loaded;
    private final Reloader reloader;
    private final PendingEdits edits;
    private @Nullable Watcher watcher;

    private LiveRoutes(CamelContext context, Inputs inputs) throws IOException {
        this.inputs = inputs;
        loaded = Watcher.Listing.of(inputs);
        reloader = new Reloader(context, inputs);
        edits = new PendingEdits(reloader);
    }

    /**
     * Checks the files and adds their routes to a context that has its Java routes, and has not started.
     *
     * @throws InvalidFileException with every error, if there is any
     */
    public static LiveRoutes load(CamelContext context, Inputs inputs) throws IOException {
        GatedDirectComponent.install(context);
        LiveRoutes routes = new LiveRoutes(context, inputs);
        routes.reloader.load(routes.loaded.routes().files());
        context.getCamelContextExtension().addContextPlugin(LiveRoutes.class, routes);
        return routes;
    }

    /** The ones that were loaded into a context, if any were. */
    public static Optional<LiveRoutes> of(CamelContext context) {
        return Optional.ofNullable(context.getCamelContextExtension().getContextPlugin(LiveRoutes.class));
    }

    /** From now on, and for any made since the load, puts each edit into effect. The context must have started. */
    public void watch() {
        watcher = new Watcher(inputs, loaded, edits::submit);
        watcher.start();
    }

    /** The file of a running route, with the text that it runs; nothing for a Java route. */
    public Optional<Source> sourceOf(String routeId) {
        Report running = reloader.running();
        return running.routes().stream()
                .filter(route -> route.id().equals(routeId))
                .findFirst()
                .flatMap(route -> running.project().file(route.file()))
                .map(RouteFile::source);
    }

    /** For each file whose last save is not in effect, by its {@link Source#name}, the reasons. */
    public Map<String, List<Problem>> errors() {
        return edits.errors();
    }

    /** The place in a file that a failure of the context's start comes from, if it comes from one. */
    public Optional<Problem> place(Throwable failure) {
        return reloader.running().place(failure);
    }

    @Override
    public void close() {
        if (watcher != null) {
            watcher.close();
        }
    }
}
