package dev.warren.scenarios;

import org.apache.camel.builder.RouteBuilder;

/** Topics: a topic exchange gives each log to the subscribers with a pattern that matches its key. */
public final class TopicRoutes extends RouteBuilder {
    private static final String EXCHANGE =
            "spring-rabbitmq:{{topic.exchange}}?exchangeType=topic&arg.exchange.durable=false";

    @Override
    public void configure() {
        from("timer:topic?period={{topic.period}}")
                .routeId("topic-timer")
                .split(constant("{{topic.keys}}"))
                .setHeader("key", simple("${body}"))
                .setBody(constant("Hello World!"))
                .to("direct:emit-log-topic");

        from("direct:emit-log-topic")
                .routeId("emit-log-topic")
                .setHeader("CamelSpringRabbitmqRoutingOverrideKey", header("key"))
                .to(EXCHANGE + "&mandatory=false") // a log that nobody listens to is dropped
                .log("[x] Sent ${header.key}:${body}");

        from(EXCHANGE + "&routingKey={{topic.bindings}}")
                .routeId("receive-logs-topic")
                .log("[x] ${header.CamelSpringRabbitmqRoutingKey}:${body}");

        from(EXCHANGE + "&routingKey={{topic.alerts.bindings}}")
                .routeId("topic-alerts")
                .log("[x] ${header.CamelSpringRabbitmqRoutingKey}:${body}");
    }
}
