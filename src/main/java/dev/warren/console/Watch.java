package dev.warren.console;

import dev.warren.amqp.Broker;
import dev.warren.amqp.BrokerException;
import dev.warren.component.WarrenComponent;
import dev.warren.component.Wiring;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.apache.camel.Route;
import org.apache.camel.model.RouteDefinition;

/** The context's routes and broker, as they are at the moment of asking. Thread-safe. */
final class Watch {
    private static final long CONNECT_SECONDS = 2;

    private final CamelContext camel;
    private final Map<String, Integer> places = new HashMap<>();
    private Map<Route, Wiring> wirings = Map.of();
    private CompletableFuture<Optional<String>> connecting = CompletableFuture.completedFuture(Optional.empty());

    /** Meters the routes that are built from now on. */
    Watch(CamelContext camel) {
        this.camel = camel;
        camel.addRoutePolicyFactory((context, id, definition) -> new Meter(id, (RouteDefinition) definition));
    }

    CamelContext camel() {
        return camel;
    }

    /** The broker is out of bounds until the routes run, since an embedded one has no address before. */
    Broker broker() {
        if (!camel.isStarted()) {
            throw new IllegalStateException(notRunning());
        }
        return WarrenComponent.of(camel).broker();
    }

    private String notRunning() {
        return camel.isStopping()
                ? "Warren is stopping"
                : "The routes have not started. They may be waiting for the broker";
    }

    /** In the order in which they were first seen, so that a reload moves nothing in the drawing. */
    synchronized List<Watched> routes() {
        if (!camel.isStarted()) {
            return List.of();
        }
        Map<Route, Wiring> known = new HashMap<>();
        List<Watched> routes = new ArrayList<>();
        for (Route route : camel.getRoutes()) {
            Optional<Meter> meter = route.getRoutePolicyList().stream()
                    .filter(Meter.class::isInstance)
                    .map(Meter.class::cast)
                    .findAny();
            if (meter.isPresent()) {
                Wiring wiring = Objects.requireNonNullElseGet(
                        wirings.get(route), () -> Wiring.of(camel, meter.get().definition()));
                known.put(route, wiring);
                routes.add(new Watched(route, wiring, meter.get(), broker().tally(route.getId())));
            }
        }
        wirings = known;
        routes.forEach(route -> places.putIfAbsent(route.id(), places.size()));
        routes.sort(Comparator.comparing(route -> places.getOrDefault(route.id(), 0)));
        return routes;
    }

    Watched route(String id) {
        return routes().stream()
                .filter(route -> route.id().equals(id))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("There is no route '" + id + "'."));
    }

    /** Why the broker is of no use now, if it is not. This answers within seconds, even if the broker never does. */
    Optional<String> obstacle() {
        if (!camel.isStarted()) {
            return Optional.of(notRunning());
        }
        Broker broker = broker();
        return connect(broker)
                .copy()
                .completeOnTimeout(
                        Optional.of("The broker at " + broker + " does not answer"), CONNECT_SECONDS, TimeUnit.SECONDS)
                .join()
                .or(() -> Optional.ofNullable(broker.blockedBy()));
    }

    private synchronized CompletableFuture<Optional<String>> connect(Broker broker) {
        if (connecting.isDone()) {
            connecting = CompletableFuture.supplyAsync(
                    () -> {
                        try {
                            broker.connect();
                            return Optional.empty();
                        } catch (BrokerException e) {
                            return Optional.ofNullable(e.getMessage());
                        }
                    },
                    broker.executor());
        }
        return connecting;
    }
}
