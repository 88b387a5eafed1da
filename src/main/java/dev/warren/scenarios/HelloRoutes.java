package dev.warren.scenarios;

import org.apache.camel.builder.RouteBuilder;

/** Hello world: one sender, one queue, one receiver. */
public final class HelloRoutes extends RouteBuilder {
    private static final String QUEUE = "spring-rabbitmq:default?queues={{hello.queue}}"
            + "&arg.queue.x-queue-type={{hello.queue-type}}&arg.queue.durable={{hello.durable}}";

    @Override
    public void configure() {
        from("timer:hello?period={{hello.period}}")
                .routeId("hello-timer")
                .setBody(constant("Hello World!"))
                .to("direct:send");

        from("direct:send")
                .routeId("send")
                .to(QUEUE + "&deliveryMode={{hello.delivery-mode}}")
                .log("[x] Sent '${body}'");

        from(QUEUE).routeId("receive").log("[x] Received ${body}");
    }
}
