package dev.warren.authoring.testing;

import dev.warren.amqp.BrokerException;
import dev.warren.authoring.check.Bindings;
import dev.warren.authoring.check.EndpointSite;
import dev.warren.authoring.check.Outline;
import dev.warren.authoring.model.Address;
import dev.warren.authoring.model.Rabbit;
import dev.warren.component.WarrenComponent;
import dev.warren.component.WarrenEndpoint;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePattern;
import org.apache.camel.Message;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.RollbackExchangeException;
import org.apache.camel.component.springrabbit.SpringRabbitMQConstants;
import org.apache.camel.support.DefaultExchange;
import org.jspecify.annotations.Nullable;

/**
 * Carries a test's messages from route to route, by their bindings, as the broker would. Any thread may post; one
 * thread delivers.
 */
final class Switchboard {

    private static final String FED = "CamelWarrenTestDelivery";
    private static final Set<String> HTTP = Set.of("platform-http", "rest");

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
                .orElseThrow(() -> new IllegalStateException("this is a call, and no route under test replies to "
                        + destination + "; give it a 'stub', or if no reply is wanted, exchangePattern=InOnly"));
        Exchange answer = delivery(destination, request.getMessage());
        answer.setPattern(request.getPattern());
        enter(server, answer);
        Exception failure = answer.getException();
        if (failure == null) {
            copy(answer.getMessage(), request.getMessage());
        } else {
            request.setException(server.from().isRabbit() ? BrokerException.of("The server failed", failure) : failure);
        }
    }

    /** Runs a route as its consumer would. The pattern decides which of its publishes are calls. */
    void enter(Outline route, Exchange exchange) {
        EndpointSite from = route.from();
        if (from.isRabbit()) {
            exchange.setPattern(ExchangePattern.InOnly);
            exchange.setProperty(FED, true);
        } else if (HTTP.contains(from.address().scheme())) {
            exchange.setPattern(ExchangePattern.InOut);
        }
        template.send(entrance(route), exchange);
        if (exchange.getException() == null && (exchange.isRollbackOnly() || exchange.isRollbackOnlyLast())) {
            exchange.setException(new RollbackExchangeException(exchange));
        }
        if (exchange.getException() == null && from.isRabbit() && from.rabbit().isInOut()) {
            try {
                Endpoint server = WarrenComponent.of(exchange.getContext()).createEndpoint(from.uri());
                Bodies.check((WarrenEndpoint) server, exchange, true);
            } catch (Exception e) {
                exchange.setException(e);
            }
        }
    }

    /** An {@code enrich} makes its copy InOut, but a delivery stays one-way in the routes that it enters. */
    static void keepOneWay(Exchange exchange) {
        if (exchange.getProperty(FED) != null) {
            exchange.setPattern(ExchangePattern.InOnly);
        }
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
