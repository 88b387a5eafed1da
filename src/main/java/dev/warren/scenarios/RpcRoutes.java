package dev.warren.scenarios;

import org.apache.camel.builder.RouteBuilder;

/** Request and reply: the client waits for the answer, which the server sends to the request's reply_to. */
public final class RpcRoutes extends RouteBuilder {
    @Override
    public void configure() {
        from("timer:rpc?period={{rpc.period}}")
                .routeId("rpc-timer")
                .setBody(constant("{{rpc.n}}"))
                .to("direct:rpc-client");

        from("direct:rpc-client")
                .routeId("rpc-client")
                .log("[x] Requesting fib(${body})")
                .to("spring-rabbitmq:default?routingKey={{rpc.queue}}"
                        + "&exchangePattern=InOut&replyTimeout={{rpc.timeout}}")
                .log("[.] Got ${body}");

        from("spring-rabbitmq:default?queues={{rpc.queue}}"
                        + "&arg.queue.x-queue-type={{rpc.queue-type}}&arg.queue.durable={{rpc.durable}}"
                        + "&prefetchCount={{rpc.prefetch}}&exchangePattern=InOut")
                .routeId("rpc-server")
                .bean(Fibonacci.class, "parse")
                .log("[.] fib(${body})")
                .bean(Fibonacci.class, "of");
    }
}
