package dev.warren.authoring.check;

import dev.warren.authoring.model.Rabbit;
import dev.warren.component.Routing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The exchanges, queues and bindings that a folder's routes declare between them. */
public final class Bindings {

    private final Map<String, String> types = new HashMap<>();
    private final Map<String, List<EndpointSite>> byExchange = new HashMap<>();
    private final Map<String, List<EndpointSite>> byQueue = new HashMap<>();
    /** By the exchange and the words of the key before its first wildcard, with which any key that matches begins. */
    private final Map<List<String>, List<EndpointSite>> byStem = new HashMap<>();

    public Bindings(List<Outline> routes) {
        routes.stream()
                .flatMap(route -> route.sites().stream())
                .filter(EndpointSite::isRabbit)
                .forEach(site -> {
                    Rabbit rabbit = site.rabbit();
                    if (!rabbit.type().isEmpty()) {
                        types.putIfAbsent(rabbit.names().exchange(), rabbit.type());
                    }
                    if (!site.sends() || !rabbit.names().queues().isEmpty()) {
                        byExchange
                                .computeIfAbsent(rabbit.names().exchange(), name -> new ArrayList<>())
                                .add(site);
                        rabbit.names()
                                .bindingKeys()
                                .forEach(key -> byStem.computeIfAbsent(
                                                stem(rabbit.names().exchange(), key), stem -> new ArrayList<>())
                                        .add(site));
                    }
                    rabbit.names()
                            .queues()
                            .forEach(queue -> byQueue.computeIfAbsent(queue, name -> new ArrayList<>())
                                    .add(site));
                });
    }

    /** The exchange's type, or empty text if no route gives it. */
    String typeOf(String exchange) {
        return types.getOrDefault(exchange, Routing.standardType(exchange));
    }

    /** The endpoints that bind a queue to each exchange. */
    Map<String, List<EndpointSite>> byExchange() {
        return byExchange;
    }

    /** The endpoints that name each queue. */
    Map<String, List<EndpointSite>> byQueue() {
        return byQueue;
    }

    /** The endpoints whose bindings match a publish. */
    List<EndpointSite> matching(String exchange, String key) {
        if (exchange.isEmpty()) {
            return byQueue.getOrDefault(key, List.of());
        }
        String type = typeOf(exchange);
        if (!Routing.readsKey(type)) {
            return byExchange.getOrDefault(exchange, List.of());
        }
        List<String> stem = stem(exchange, key);
        return IntStream.rangeClosed(1, stem.size())
                .boxed()
                .flatMap(words -> byStem.getOrDefault(stem.subList(0, words), List.of()).stream())
                .filter(bound -> bound.rabbit().receives(exchange, type, key))
                .toList();
    }

    private static List<String> stem(String exchange, String key) {
        return Stream.concat(
                        Stream.of(exchange),
                        Stream.of(key.split("\\.", -1)).takeWhile(word -> !word.equals("*") && !word.equals("#")))
                .toList();
    }

    /** Whether a consumer gets a publish, by a binding of its own or by another route's binding of its queue. */
    public boolean reaches(String exchange, String key, EndpointSite consumer) {
        List<String> queues = consumer.rabbit().names().queues();
        if (exchange.isEmpty()) {
            return queues.contains(key);
        }
        return consumer.rabbit().receives(exchange, typeOf(exchange), key)
                || queues.stream()
                        .flatMap(queue -> byQueue.getOrDefault(queue, List.of()).stream())
                        .anyMatch(bound -> bound.rabbit().receives(exchange, typeOf(exchange), key));
    }

    /** Whether every message of a producer is known to get to a consumer. */
    boolean reaches(EndpointSite producer, EndpointSite consumer) {
        Rabbit rabbit = producer.rabbit();
        return !typeOf(rabbit.names().exchange()).equals("headers")
                && reaches(rabbit.names().exchange(), rabbit.names().publishKey(), consumer);
    }
}
