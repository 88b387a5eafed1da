package dev.warren.scenarios;

import org.apache.camel.builder.RouteBuilder;

/** Work queue: each task goes to one worker, and stays in the queue until that worker acks it. */
public final class WorkRoutes extends RouteBuilder {
    private static final String QUEUE = "spring-rabbitmq:default?queues={{work.queue}}"
            + "&arg.queue.x-queue-type={{work.queue-type}}&arg.queue.durable={{work.durable}}";

    @Override
    public void configure() {
        from("timer:work?period={{work.period}}")
                .routeId("work-timer")
                .split(constant("{{work.tasks}}"))
                .to("direct:new-task");

        from("direct:new-task")
                .routeId("new-task")
                .to(QUEUE + "&deliveryMode={{work.delivery-mode}}")
                .log("[x] Sent ${body}");

        from(QUEUE + "&concurrentConsumers={{work.workers}}&prefetchCount={{work.prefetch}}"
                        + "&acknowledgeMode={{work.ack}}")
                .routeId("worker")
                .log("[x] Received ${body}")
                .delay(method(Effort.class))
                .syncDelayed()
                .log("[x] Done")
                .to("warren:ack");
    }
}
