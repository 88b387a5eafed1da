package dev.warren.authoring.testing;

import dev.warren.amqp.BrokerException;
import dev.warren.authoring.check.Outline;
import dev.warren.authoring.model.Address;
import dev.warren.authoring.testing.TestCase.Stub;
import dev.warren.component.WarrenEndpoint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.Message;
import org.apache.camel.NamedNode;
import org.apache.camel.Processor;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.Route;
import org.apache.camel.builder.AdviceWith;
import org.apache.camel.component.mock.MockEndpoint;
import org.apache.camel.component.springrabbit.SpringRabbitMQConstants;
import org.apache.camel.model.LogDefinition;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.spi.RoutePolicy;
import org.apache.camel.support.AsyncProcessorConverterHelper;
import org.apache.camel.support.DefaultInterceptSendToEndpoint;
import org.apache.camel.support.ExchangeHelper;
import org.apache.camel.support.ProcessorEndpoint;
import org.apache.camel.support.RoutePolicySupport;

/** A test's routes, cut off from the world and wired to mock endpoints. It is set up before the context starts. */
final class Rig {

    private final CamelContext context;
    private final List<Outline> routes;
    private final ProducerTemplate template;
    private final Switchboard switchboard;
    private final Map<Destination, Stub> stubs = new LinkedHashMap<>();
    private final Map<Destination, MockEndpoint> watched = new HashMap<>();
    private final Map<String, MockEndpoint> entries = new HashMap<>();
    private final Map<String, Queue<Sample>> logs = new ConcurrentHashMap<>();
    private final Map<Destination, Integer> traffic = new ConcurrentHashMap<>();
    private final Copies copies = new Copies();

    Rig(CamelContext context, List<Outline> routes) {
        this.context = context;
        this.routes = routes;
        this.template = context.createProducerTemplate();
        this.switchboard = new Switchboard(routes, template);
    }

    Switchboard switchboard() {
        return switchboard;
    }

    void stub(Destination destination, Stub stub) {
        stubs.put(destination, stub);
    }

    /** A mock that gets what is sent to a destination. */
    MockEndpoint watch(Destination destination) {
        return watched.computeIfAbsent(destination, unused -> newMock());
    }

    /** A mock that gets what enters a route. */
    MockEndpoint watch(Outline route) {
        return entries.computeIfAbsent(route.id(), unused -> newMock());
    }

    private MockEndpoint newMock() {
        return context.getEndpoint("mock:expected-" + (watched.size() + entries.size()), MockEndpoint.class);
    }

    Queue<Sample> logsOf(String routeId) {
        return logs.computeIfAbsent(routeId, unused -> new ConcurrentLinkedQueue<>());
    }

    /** How many messages went to each destination. */
    Map<Destination, Integer> traffic() {
        return traffic;
    }

    Copies copies() {
        return copies;
    }

    void start() throws Exception {
        StandIn.install(context, this::receive);
        context.getCamelContextExtension().registerEndpointCallback(this::tap);
        context.getCamelContextExtension().addInterceptStrategy(copies);
        context.getCamelContextExtension().addInterceptStrategy((camel, step, target, next) -> keepLog(step, target));
        for (Outline route : routes) {
            RouteDefinition definition = ((ModelCamelContext) context).getRouteDefinition(route.id());
            if (definition != null) {
                definition.setAutoStartup("true");
                definition.routePolicy(onEntry(route));
                AdviceWith.adviceWith(
                        context, definition, false, advice -> advice.replaceFromWith(Switchboard.entrance(route)));
            }
        }
        context.start();
    }

    private RoutePolicy onEntry(Outline route) {
        MockEndpoint entry = entries.get(route.id());
        return new RoutePolicySupport() {
            @Override
            public void onExchangeBegin(Route entered, Exchange exchange) {
                Switchboard.keepOneWay(exchange);
                if (entry != null) {
                    show(entry, exchange);
                }
            }
        };
    }

    private Processor keepLog(NamedNode step, Processor target) {
        if (!(step instanceof LogDefinition log)) {
            return target;
        }
        Expression line = context.resolveLanguage("simple")
                .createExpression(context.resolvePropertyPlaceholders(log.getMessage()));
        return AsyncProcessorConverterHelper.convert(exchange -> logsOf(
                        String.valueOf(ExchangeHelper.getAtRouteId(exchange)))
                .add(Sample.of(Objects.toString(line.evaluate(exchange, String.class), ""))));
    }

    /** An endpoint inside the process does its real work unless it is stubbed, and is watched on the way. */
    private Endpoint tap(String uri, Endpoint endpoint) {
        if (endpoint instanceof WarrenEndpoint rabbit) {
            return new ProcessorEndpoint(
                    rabbit.getEndpointUri(), rabbit.getComponent(), exchange -> publish(rabbit, exchange));
        }
        Destination destination = Destination.of(Address.parse(uri));
        boolean stubbed = stubOf(destination).isPresent();
        if (endpoint.getComponent() instanceof StandIn
                || !(stubbed || !mocksOf(destination).isEmpty())) {
            return endpoint;
        }
        DefaultInterceptSendToEndpoint tapped = new DefaultInterceptSendToEndpoint(endpoint, stubbed);
        tapped.setBefore(exchange -> record(destination, exchange));
        return tapped;
    }

    private void receive(Address address, Exchange exchange) throws IOException {
        Destination destination = new Destination(address);
        if (!record(destination, exchange) && address.is("seda")) {
            passOn(destination, exchange, exchange.getPattern().isOutCapable());
        }
    }

    private void publish(WarrenEndpoint rabbit, Exchange exchange) {
        Message message = exchange.getMessage();
        Destination destination = Destination.publish(
                override(
                        message,
                        SpringRabbitMQConstants.EXCHANGE_OVERRIDE_NAME,
                        rabbit.names().exchange()),
                override(
                        message,
                        SpringRabbitMQConstants.ROUTING_OVERRIDE_KEY,
                        rabbit.names().publishKey()));
        Bodies.check(rabbit, exchange, false);
        boolean calls = exchange.getPattern().isOutCapable() && !rabbit.isDisableReplyTo();
        if (!calls
                && stubOf(destination).filter(stub -> !stub.reply().isEmpty()).isPresent()) {
            throw new IllegalStateException("the stub of " + destination
                    + " has a reply, but the step that sends there is no call; add exchangePattern=InOut to it");
        }
        try {
            if (!record(destination, exchange)) {
                passOn(destination, exchange, calls);
            }
        } catch (IOException stubbed) {
            throw BrokerException.of("Cannot send to " + destination, stubbed);
        }
    }

    private void passOn(Destination destination, Exchange exchange, boolean calls) {
        if (calls) {
            switchboard.call(destination, exchange);
        } else {
            switchboard.post(destination, exchange.getMessage());
        }
    }

    private static String override(Message message, String header, String otherwise) {
        return Objects.toString(message.removeHeader(header), otherwise);
    }

    /** Shows a message to the mocks, and tells whether a stub has answered it. */
    private boolean record(Destination destination, Exchange exchange) throws IOException {
        traffic.merge(destination, 1, Integer::sum);
        mocksOf(destination).forEach(mock -> show(mock, exchange));
        Optional<Stub> stub = stubOf(destination);
        if (stub.isPresent() && stub.get().failure() != null) {
            throw new IOException(stub.get().failure());
        }
        stub.ifPresent(answering -> answering.reply().writeTo(exchange.getMessage()));
        return stub.isPresent();
    }

    private void show(MockEndpoint mock, Exchange exchange) {
        template.sendBodyAndHeaders(
                mock, Bodies.text(exchange.getMessage()), exchange.getMessage().getHeaders());
    }

    private List<MockEndpoint> mocksOf(Destination destination) {
        return covering(watched, destination);
    }

    private Optional<Stub> stubOf(Destination destination) {
        return covering(stubs, destination).stream().findFirst();
    }

    private static <T> List<T> covering(Map<Destination, T> byDestination, Destination actual) {
        List<T> found = new ArrayList<>();
        byDestination.forEach((named, value) -> {
            if (named.covers(actual)) {
                found.add(value);
            }
        });
        return found;
    }
}
