package dev.warren.console;

import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.apache.camel.NamedNode;
import org.apache.camel.component.platform.http.PlatformHttpComponent;
import org.apache.camel.component.platform.http.main.MainHttpServer;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpEngine;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpRouter;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServer;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServerConfiguration;
import org.apache.camel.model.RouteDefinition;

/**
 * Camel's HTTP server, started ahead of the routes so that the probes answer while they wait for the broker. The
 * context stops it after them. Routes from {@code platform-http:} share it, unless {@code camel.server.enabled} has
 * given them one of their own.
 */
record Server(VertxPlatformHttpRouter router, int port) {
    static final String COMPONENT = "platform-http";

    private static final int USUAL_PORT = 8080;
    private static final long MOST_BODY_BYTES = 16L << 20;

    static Server start(CamelContext camel, Listening listening) throws Exception {
        int port = choosePort(listening);
        VertxPlatformHttpServerConfiguration configuration = new VertxPlatformHttpServerConfiguration();
        configuration.setBindHost(listening.host().getHostAddress());
        configuration.setBindPort(port);
        configuration.setMaxBodySize(MOST_BODY_BYTES);
        configuration.getBodyHandler().setHandleFileUploads(false);
        if (camel.getRegistry().findByType(VertxOptions.class).isEmpty()) {
            camel.getRegistry().bind("warrenVertxOptions", vertxOptions());
        }
        MainHttpServer routesOwn = camel.hasService(MainHttpServer.class);
        VertxPlatformHttpServer server = new VertxPlatformHttpServer(configuration);
        camel.addService(server);
        server.start();
        // Camel only logs a failure to listen.
        if (server.getPort() == 0) {
            throw taken(listening, port, "it has just been taken");
        }
        serveRoutesOn(camel, routesOwn == null ? port : routesOwn.getPort());
        return new Server(
                VertxPlatformHttpRouter.lookup(camel, VertxPlatformHttpRouter.getRouterNameFromPort(port)),
                server.getPort());
    }

    private static VertxOptions vertxOptions() {
        return new VertxOptions()
                .setEventLoopPoolSize(1)
                // The first request loads classes, which on a busy machine would be reported as a blocked thread.
                .setMaxEventLoopExecuteTime(TimeUnit.MINUTES.toNanos(1))
                .setFileSystemOptions(new FileSystemOptions()
                        .setClassPathResolvingEnabled(false)
                        .setFileCachingEnabled(false));
    }

    private static void serveRoutesOn(CamelContext camel, int configuredPort) {
        VertxPlatformHttpEngine engine = new VertxPlatformHttpEngine() {
            @Override
            public int getServerPort() {
                return configuredPort;
            }
        };
        engine.setCamelContext(camel);
        camel.getComponent(COMPONENT, PlatformHttpComponent.class).setEngine(engine);
        camel.addRoutePolicyFactory((context, id, route) -> serves(route) ? new FailedRequests() : null);
    }

    static boolean serves(NamedNode route) {
        return route instanceof RouteDefinition definition
                && String.valueOf(definition.getEndpointUrl()).startsWith(COMPONENT);
    }

    private static int choosePort(Listening listening) {
        Integer given = listening.port();
        int wanted = given == null ? USUAL_PORT : given;
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(new InetSocketAddress(listening.host(), wanted));
            return wanted;
        } catch (IOException e) {
            if (given == null && String.valueOf(e.getMessage()).contains("in use")) {
                return 0;
            }
            throw taken(listening, wanted, String.valueOf(e.getMessage()));
        }
    }

    private static IllegalStateException taken(Listening listening, int port, String why) {
        return new IllegalStateException(
                "The console cannot listen on " + listening.host().getHostAddress() + ":" + port + " (" + why
                        + "). Give another port with --http PORT, or use --http off.");
    }
}
