package dev.warren.bench.contenders;

import java.net.URI;
import org.apache.camel.Endpoint;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.springrabbit.SpringRabbitMQComponent;
import org.apache.camel.main.Main;
import org.apache.camel.model.RouteDefinition;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory.ConfirmType;

/** The jobs as Java routes under Camel Main. The class path decides whether they run on Warren or on stock Camel. */
public final class CamelRoutes extends RouteBuilder {
    private static final int CACHED_CHANNELS = 128;

    private final Plan plan;
    private final boolean stock;

    private CamelRoutes(Plan plan, boolean stock) {
        this.plan = plan;
        this.stock = stock;
    }

    /** Takes {@code stock} or {@code warren}, and refuses to run on the other. */
    public static void main(String[] arguments) throws Exception {
        Plan plan = Plan.read();
        boolean stock = arguments[0].equals("stock");
        System.setProperty("warren.broker", plan.url());
        Main main = new Main();
        main.configure().addRoutesBuilder(new CamelRoutes(plan, stock));
        System.exit(main.run(new String[0]));
    }

    @Override
    public void configure() {
        SpringRabbitMQComponent component = getContext().getComponent("spring-rabbitmq", SpringRabbitMQComponent.class);
        if (stock != (component.getClass() == SpringRabbitMQComponent.class)) {
            throw new IllegalStateException("This contender must not run on " + component.getClass());
        }
        if (!plan.url().equals(getContext().resolvePropertyPlaceholders("{{warren.broker}}"))) {
            throw new IllegalStateException("warren.broker is not the benchmark's broker");
        }
        if (stock) {
            CachingConnectionFactory connections = new CachingConnectionFactory(URI.create(plan.url()));
            connections.setPublisherConfirmType(ConfirmType.SIMPLE);
            connections.setChannelCacheSize(CACHED_CHANNELS);
            component.setConnectionFactory(connections);
        }
        String out = "spring-rabbitmq:default?routingKey=" + plan.out() + (stock ? "&confirm=enabled" : "");
        switch (plan.work()) {
            case PUBLISH -> {
                read(plan.go(), 1, "").to("controlbus:route?routeId=publish&action=restart&restartDelay=0");
                from("timer:publish?delay=-1&includeMetadata=true&repeatCount=" + plan.count())
                        .routeId("publish")
                        .autoStartup(false)
                        .setBody(simple("${exchangeProperty.CamelTimerCounter} " + plan.padding()))
                        .to(out);
            }
            case RELAY, RELAY_ONE -> source("").to(out);
            case CONSUME -> source("").setProperty("seen", constant("true"));
            case PUBLISH_ONE -> {
                ProducerTemplate template = getContext().createProducerTemplate();
                Endpoint endpoint = endpoint(out);
                onGo(number -> template.sendBody(endpoint, plan.body(number)));
            }
            case CALL -> serveAndCall();
            default -> throw new IllegalArgumentException("There is no Java route for " + plan.work());
        }
    }

    private void serveAndCall() {
        RouteDefinition server = source("&exchangePattern=InOut");
        if (plan.twist() == Twist.FIBONACCI) {
            String fibonacci = "class:dev.warren.scenarios.Fibonacci?method=";
            server.to(fibonacci + "parse").to(fibonacci + "of");
        } else {
            server.setBody(body());
        }
        ProducerTemplate template = getContext().createProducerTemplate();
        Endpoint requests = endpoint("spring-rabbitmq:default?exchangePattern=InOut&routingKey="
                + plan.sources().get(0));
        onGo(Callers.checked(plan, request -> template.requestBody(requests, request, byte[].class)));
    }

    private void onGo(Callers.Step step) {
        read(plan.go(), 1, "").process(go -> Callers.round(plan, go.getMessage().getBody(Integer.class), step));
    }

    private RouteDefinition source(String options) {
        return read(plan.sources().get(0), plan.consumers(), options);
    }

    private RouteDefinition read(String queue, int consumers, String options) {
        String tuning = "&autoDeclare=false&concurrentConsumers=" + consumers + "&prefetchCount=" + plan.prefetch();
        return from("spring-rabbitmq:default?queues=" + queue + options + (stock ? tuning : ""));
    }
}
