package dev.warren.component;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.NamedNode;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.SendDefinition;
import org.apache.camel.model.ToDynamicDefinition;
import org.jspecify.annotations.Nullable;

/**
 * Where a route takes its messages from and where it sends them, as far as its definition says. Endpoints with a
 * connection factory of their own are left out, since their names mean something else on the context's broker.
 *
 * @param from the route's input, as a URI with no options
 * @param consumes its input, if that is at the broker
 * @param publishes its steps that send to the broker
 * @param sendsTo all its steps that send, as URIs with no options, which may be other routes' {@code from}
 */
public record Wiring(
        String from, @Nullable WarrenEndpoint consumes, List<WarrenEndpoint> publishes, List<String> sendsTo) {

    /** Reads a route, which need not have started. Nothing is connected. */
    public static Wiring of(CamelContext camel, RouteDefinition route) {
        Steps steps = new Steps(camel);
        List<ProcessorDefinition<?>> outputs = route.getOutputs();
        List<NamedNode> sends = new ArrayList<>(Steps.all(outputs, SendDefinition.class).stream()
                .map(NamedNode.class::cast)
                .toList());
        sends.addAll(Steps.all(outputs, ToDynamicDefinition.class).stream()
                .map(NamedNode.class::cast)
                .toList());
        return new Wiring(
                steps.address(route.getInput()),
                atBroker(steps, route.getInput()).findAny().orElse(null),
                sends.stream().flatMap(send -> atBroker(steps, send)).toList(),
                sends.stream().map(steps::address).distinct().toList());
    }

    private static Stream<WarrenEndpoint> atBroker(Steps steps, NamedNode step) {
        return steps.uri(step).contains("${")
                ? Stream.empty()
                : Stream.ofNullable(steps.endpoint(step))
                        .filter(endpoint -> endpoint.broker()
                                .equals(WarrenComponent.of(steps.camel()).broker()));
    }

    /** Whether the route consumes from a queue of its own. */
    public boolean isSubscriber() {
        return consumes != null && consumes.names().queues().isEmpty();
    }

    /** The named queues that the route consumes, declares or sends to. */
    public List<String> queues() {
        Stream<String> sentTo = publishes.stream()
                .filter(endpoint -> endpoint.names().exchange().isEmpty())
                .map(endpoint -> endpoint.names().publishKey());
        Stream<String> named = Stream.concat(Stream.ofNullable(consumes), publishes.stream())
                .flatMap(endpoint -> Stream.concat(
                        endpoint.names().queues().stream(), Stream.ofNullable(endpoint.getDeadLetterQueue())));
        return Stream.concat(named, sentTo)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }
}
