package dev.warren.console;

import dev.warren.amqp.Secrets;
import dev.warren.amqp.Topology;
import dev.warren.component.Routing;
import dev.warren.component.WarrenEndpoint;
import dev.warren.component.Wiring;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The running routes, and the exchanges, queues and bindings between them. Equal graphs are drawn alike. */
record Graph(List<Node> nodes, List<Edge> edges) {

    enum Kind {
        ROUTE,
        EXCHANGE,
        /** The default exchange, which is drawn once before each queue that it feeds. */
        DEFAULT,
        QUEUE,
        /** A subscriber's own queue, which goes by its route's id. */
        PRIVATE;

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** @param detail a route's input, or an exchange's type if a route gives it */
    record Node(Ref ref, String detail) {}

    record Ref(Kind kind, String name) {
        String id() {
            return kind.label() + ":" + name;
        }
    }

    /** @param bindings those that it stands for, if it leads from an exchange to a queue */
    record Edge(Ref from, Ref to, List<Topology.Binding> bindings) {
        String id() {
            return from.id() + ">" + to.id();
        }

        /** The keys of its bindings, or the headers that they ask for. */
        List<String> keys() {
            return bindings.stream()
                    .map(binding -> binding.arguments().isEmpty()
                            ? binding.key()
                            : new TreeMap<>(binding.arguments()).toString())
                    .filter(key -> !key.isEmpty())
                    .distinct()
                    .toList();
        }
    }

    static Graph of(List<Watched> routes) {
        Builder graph = new Builder();
        Map<String, List<Watched>> byInput = routes.stream()
                .collect(Collectors.groupingBy(route -> route.wiring().from()));
        for (Watched route : routes) {
            Ref self = new Ref(Kind.ROUTE, route.id());
            graph.consume(self, route.wiring());
            graph.details.put(self, Secrets.hide(route.wiring().from()));
            route.wiring().publishes().forEach(endpoint -> graph.publish(self, endpoint));
            // Where a step makes its destination from the message, only its messages tell.
            new TreeSet<>(route.tally().toExchanges().keySet()).forEach(exchange -> graph.send(self, exchange, ""));
            new TreeSet<>(route.tally().toQueues().keySet()).forEach(queue -> graph.send(self, "", queue));
            route.wiring().sendsTo().stream()
                    .filter(address -> address.startsWith("direct:") || address.startsWith("seda:"))
                    .flatMap(address -> byInput.getOrDefault(address, List.of()).stream())
                    .forEach(called -> graph.link(self, new Ref(Kind.ROUTE, called.id())));
        }
        return graph.build();
    }

    /** The edges of the bindings that take a message, by the broker's rules. */
    List<Edge> matching(String exchange, String key, Map<String, Object> headers) {
        Ref from = exchange.isEmpty() ? new Ref(Kind.DEFAULT, key) : new Ref(Kind.EXCHANGE, exchange);
        String type = nodes.stream()
                .filter(node -> node.ref().equals(from))
                .map(Node::detail)
                .findAny()
                .orElse("");
        return edges.stream()
                .filter(edge -> edge.from().equals(from))
                .filter(edge -> exchange.isEmpty()
                        || edge.bindings().stream().anyMatch(binding -> takes(type, binding, key, headers)))
                .toList();
    }

    private static boolean takes(String type, Topology.Binding binding, String key, Map<String, Object> headers) {
        return type.equals("headers")
                ? Routing.takesHeaders(binding.arguments(), headers)
                : Routing.takesKey(type, binding.key(), key);
    }

    private static final class Builder {
        private final Map<Ref, String> details = new LinkedHashMap<>();
        private final Map<Map.Entry<Ref, Ref>, Set<Topology.Binding>> links = new LinkedHashMap<>();

        void consume(Ref route, Wiring wiring) {
            WarrenEndpoint endpoint = wiring.consumes();
            if (endpoint != null) {
                declare(route, endpoint.consumerTopology());
                (wiring.isSubscriber()
                                ? List.of(Topology.PRIVATE)
                                : endpoint.names().queues())
                        .forEach(name -> link(queue(route, name), route));
            }
        }

        void publish(Ref route, WarrenEndpoint endpoint) {
            send(route, endpoint.names().exchange(), endpoint.names().publishKey());
            declare(route, endpoint.producerTopology());
        }

        void send(Ref route, String exchange, String key) {
            if (!exchange.isEmpty()) {
                link(route, new Ref(Kind.EXCHANGE, exchange));
            } else if (!key.isEmpty()) {
                link(route, new Ref(Kind.DEFAULT, key));
                link(new Ref(Kind.DEFAULT, key), new Ref(Kind.QUEUE, key));
            }
        }

        private void declare(Ref route, Topology topology) {
            for (Topology.Exchange exchange : topology.exchanges()) {
                if (exchange.typeMatters()) {
                    details.put(new Ref(Kind.EXCHANGE, exchange.name()), exchange.type());
                }
            }
            topology.bindings()
                    .forEach(binding -> link(new Ref(Kind.EXCHANGE, binding.exchange()), queue(route, binding.queue()))
                            .add(binding));
        }

        private static Ref queue(Ref route, String name) {
            return name.equals(Topology.PRIVATE) ? new Ref(Kind.PRIVATE, route.name()) : new Ref(Kind.QUEUE, name);
        }

        Set<Topology.Binding> link(Ref from, Ref to) {
            for (Ref end : List.of(from, to)) {
                details.putIfAbsent(end, end.kind() == Kind.EXCHANGE ? Routing.standardType(end.name()) : "");
            }
            return links.computeIfAbsent(Map.entry(from, to), unused -> new LinkedHashSet<>());
        }

        Graph build() {
            return new Graph(
                    details.entrySet().stream()
                            .map(node -> new Node(node.getKey(), node.getValue()))
                            .toList(),
                    links.entrySet().stream()
                            .map(link -> new Edge(
                                    link.getKey().getKey(), link.getKey().getValue(), List.copyOf(link.getValue())))
                            .toList());
        }
    }
}
