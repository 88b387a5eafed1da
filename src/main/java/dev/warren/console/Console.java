package dev.warren.console;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.Router;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.apache.camel.util.function.Suppliers;

/** Adds the console to a Camel context whose routes have yet to be built. The context stops it. */
public final class Console {
    /** The setting for the server's port: a number, 0 for any, or {@code off}. */
    public static final String PORT = "warren.http.port";

    private static final String API = "/console/api/";
    private static final int THREADS = 4;
    private static final long LONGEST_WORK_HOURS = 24;

    private Console() {}

    /** Whether the text is a value of {@link #PORT}. */
    public static boolean isPort(String text) {
        return text.equalsIgnoreCase("off") || Port.parse(text).isPresent();
    }

    /**
     * Starts the server and the export of traces, as far as the settings ask for them.
     *
     * @return the page's address, unless the server is off
     * @throws IllegalArgumentException if a setting is wrong
     * @throws IllegalStateException if the port cannot be had
     */
    public static Optional<String> start(CamelContext camel, RouteFiles files) throws Exception {
        Optional<Listening> listening = Listening.of(camel);
        Optional<String> collector =
                camel.getPropertiesComponent().resolveProperty(Tracing.ENDPOINT).filter(url -> !url.isBlank());
        if (collector.isPresent()) {
            Tracing.install(camel, collector.get());
        }
        if (listening.isEmpty()) {
            refuseHttpRoutes(camel);
            return Optional.empty();
        }
        Heap.keepSize();
        Server server = Server.start(camel, listening.get());
        server.router()
                .route()
                .order(Integer.MIN_VALUE)
                .handler(new Guard(listening.get().token()));
        Watch watch = new Watch(camel);
        Depths depths = new Depths(watch);
        observe(server, watch, depths);
        servePage(server, new Views(watch, depths, files), new Actions(watch, depths));
        return Optional.of(listening.get().url(server.port()));
    }

    private static void refuseHttpRoutes(CamelContext camel) {
        if (camel.hasComponent(Server.COMPONENT) != null) {
            // camel.server.enabled has given them a server.
            return;
        }
        camel.addRoutePolicyFactory((context, id, route) -> {
            if (Server.serves(route)) {
                throw new IllegalArgumentException("It serves HTTP, but the server is off. Leave out --http off.");
            }
            return null;
        });
    }

    private static void observe(Server server, Watch watch, Depths depths) {
        Health health = new Health(watch);
        server.router().get(Health.LIVE).handler(Replies.on(pool(server, "live"), health::live));
        server.router().get(Health.READY).handler(Replies.on(pool(server, "ready"), health::ready));
        // Made when first needed, by a scrape or by a route's micrometer: step, which finds it under this name.
        Supplier<PrometheusMeterRegistry> registry = Suppliers.memorize(() -> Metrics.registry(watch, depths));
        watch.camel().getRegistry().bind("metricsRegistry", PrometheusMeterRegistry.class, (Supplier<Object>)
                registry::get);
        server.router()
                .get("/observe/metrics")
                .handler(Replies.on(
                        pool(server, "metrics"),
                        request -> Replies.send(
                                request,
                                200,
                                "text/plain; version=0.0.4",
                                Buffer.buffer(registry.get().scrape()))));
    }

    private static void servePage(Server server, Views views, Actions actions) {
        Router router = server.router();
        WorkerExecutor reading = pool(server, "page");
        router.get("/").handler(Replies.on(reading, request -> Assets.serve(request, "index.html")));
        router.get("/console/:file")
                .handler(Replies.on(reading, request -> Assets.serve(request, request.pathParam("file"))));
        router.get(API + "state").handler(Replies.on(reading, views::state));
        router.get(API + "source").handler(Replies.on(reading, views::source));
        WorkerExecutor acting = pool(server, "actions");
        actions.all()
                .forEach((name, action) -> router.post(API + name)
                        .consumes("application/json")
                        .handler(server.router().bodyHandler())
                        .handler(Replies.on(
                                acting,
                                request -> Replies.json(
                                        request,
                                        200,
                                        action.on(
                                                Actions.Fields.of(request.body().asString()))))));
    }

    /** Each job has threads of its own, so that neither a long replay nor a user's busy route holds up a probe. */
    private static WorkerExecutor pool(Server server, String job) {
        return server.router()
                .vertx()
                .createSharedWorkerExecutor("warren-" + job, THREADS, LONGEST_WORK_HOURS, TimeUnit.HOURS);
    }
}
