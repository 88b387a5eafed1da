package dev.warren.authoring.testing;

import dev.warren.authoring.check.Bindings;
import dev.warren.authoring.check.Outline;
import dev.warren.authoring.model.Address;
import dev.warren.authoring.model.Rabbit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePattern;
import org.apache.camel.Message;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.component.springrabbit.SpringRabbitMQConstants;
import org.apache.camel.support.DefaultExchange;
import org.jspecify.annotations.Nullable;

/**
 * Carries a test's messages from route to route, by their bindings, as the broker would. Any thread may post; one
 * thread delivers.
 */
final class Switchboard {

    private final List<Outline> routes;
    private final Bindings bindings;
    private final ProducerTemplate template;
    private final Queue<Parcel> waiting = new ConcurrentLinkedQueue<>();

    private record Parcel(Outline route, Exchange exchange) {}

    Switchboard(List<Outline> routes, ProducerTemplate template) {
        this.routes = routes;
        this.bindings = new Bindings(routes);
        this.template = template;
    }

    /** The URI through which a test enters a route. */
    static String entrance(Outline route) {
        return route.from().address().is("direct")
                ? route.from().uri()
                : "direct:test-"
                        + route.id().chars().mapToObj(Integer::toHexString).reduce("", String::concat);
    }

    /** The routes that get what is sent to a destination. Of those that share a queue, the first does. */
    List<Outline> receivers(Destination destination) {
        Rabbit publish = new Rabbit(destination.address());
        Set<String> served = new HashSet<>();
        List<Outline> receivers = new ArrayList<>();
        for (Outline route : routes) {
            List<String> queues = route.from().rabbit().names().queues();
            boolean receives = destination.address().is(Address.RABBIT)
                    ? route.from().isRabbit()
                            && bindings.reaches(
                                    publish.names().exchange(), publish.names().publishKey(), route.from())
                            && (queues.isEmpty() || served.addAll(queues))
                    : destination.address().is(route.from().address().scheme())
                            && destination
                                    .address()
                                    .path()
                                    .equals(route.from().address().path());
            if (receives) {
                receivers.add(route);
            }
        }
        return receivers;
    }

    /** Queues a copy for each receiver. */
    void post(Destination destination, Message message) {
        receivers(destination).forEach(route -> waiting.add(new Parcel(route, delivery(destination, message))));
    }

    /** Has a receiver answer at once. */
    void call(Destination destination, Exchange request) {
        Outline server = receivers(destination).stream()
                .filter(route ->
                        !route.from().isRabbit() || route.from().rabbit().isInOut())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "no route under test replies to " + destination + "; give it a 'stub'"));
        Exchange answer = delivery(destination, request.getMessage());
        answer.setPattern(ExchangePattern.InOut);
        enter(server, answer);
        request.setException(answer.getException());
        copy(answer.getMessage(), request.getMessage());
    }

    void enter(Outline route, Exchange exchange) {
        template.send(entrance(route), exchange);
    }

    /** Delivers the next waiting message, if there is one, and gives it as its route left it. */
    @Nullable
    Exchange deliverNext() {
        Parcel parcel = waiting.poll();
        if (parcel == null) {
            return null;
        }
        enter(parcel.route, parcel.exchange);
        return parcel.exchange;
    }

    private Exchange delivery(Destination destination, Message sent) {
        Exchange exchange = new DefaultExchange(template.getCamelContext());
        if (destination.address().is(Address.RABBIT)) {
            Rabbit publish = new Rabbit(destination.address());
            copy(sent, exchange.getIn());
            exchange.getIn()
                    .setHeader(
                            SpringRabbitMQConstants.EXCHANGE_NAME,
                            publish.names().exchange());
            exchange.getIn()
                    .setHeader(
                            SpringRabbitMQConstants.ROUTING_KEY, publish.names().publishKey());
        } else {
            exchange.getIn().copyFrom(sent);
        }
        return exchange;
    }

    /** Only text or bytes get through a broker, and none of Camel's own headers but the message's properties. */
    private static void copy(Message from, Message to) {
        to.setBody(from.getBody() instanceof byte[] bytes ? bytes : from.getBody(String.class));
        from.getHeaders().forEach((name, value) -> {
            if (!name.startsWith("Camel") || name.startsWith("CamelSpringRabbitmq")) {
                to.setHeader(name, value);
            }
        });
    }
}
