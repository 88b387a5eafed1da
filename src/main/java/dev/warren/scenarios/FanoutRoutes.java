package dev.warren.scenarios;

import org.apache.camel.builder.RouteBuilder;

/** Publish and subscribe: a fanout exchange copies each log to every subscriber's own queue. */
public final class FanoutRoutes extends RouteBuilder {
    private static final String EXCHANGE =
            "spring-rabbitmq:{{fanout.exchange}}?exchangeType=fanout&arg.exchange.durable=false";

    @Override
    public void configure() {
        from("timer:fanout?period={{fanout.period}}")
                .routeId("fanout-timer")
                .setBody(constant("info: Hello World!"))
                .to("direct:emit-log");

        from("direct:emit-log")
                .routeId("emit-log")
                .to(EXCHANGE + "&mandatory=false") // a log that nobody listens to is dropped
                .log("[x] Sent ${body}");

        from(EXCHANGE).routeId("receive-logs").log("[x] ${body}");

        from(EXCHANGE).routeId("fanout-copy").log("[x] ${body}");
    }
}
