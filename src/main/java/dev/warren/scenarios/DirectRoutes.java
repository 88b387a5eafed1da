package dev.warren.scenarios;

import org.apache.camel.builder.RouteBuilder;

/** Routing: a direct exchange gives each log to the subscribers that bound its severity. */
public final class DirectRoutes extends RouteBuilder {
    private static final String EXCHANGE =
            "spring-rabbitmq:{{direct.exchange}}?exchangeType=direct&arg.exchange.durable=false";

    @Override
    public void configure() {
        from("timer:direct?period={{direct.period}}")
                .routeId("direct-timer")
                .split(constant("{{direct.severities}}"))
                .setHeader("severity", simple("${body}"))
                .setBody(constant("Hello World!"))
                .to("direct:emit-log-direct");

        from("direct:emit-log-direct")
                .routeId("emit-log-direct")
                .setHeader("CamelSpringRabbitmqRoutingOverrideKey", header("severity"))
                .to(EXCHANGE + "&mandatory=false") // a log that nobody listens to is dropped
                .log("[x] Sent ${header.severity}:${body}");

        from(EXCHANGE + "&routingKey={{direct.bindings}}")
                .routeId("receive-logs-direct")
                .log("[x] ${header.CamelSpringRabbitmqRoutingKey}:${body}");

        from(EXCHANGE + "&routingKey={{direct.alerts.bindings}}")
                .routeId("direct-alerts")
                .log("[x] ${header.CamelSpringRabbitmqRoutingKey}:${body}");
    }
}
