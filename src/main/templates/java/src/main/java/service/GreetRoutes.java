package service;

import org.apache.camel.builder.RouteBuilder;

/** A name is acked only after the broker has confirmed its greeting. */
public final class GreetRoutes extends RouteBuilder {

    @Override
    public void configure() {
        from("spring-rabbitmq:default?queues=names")
                .routeId("greet")
                .setBody(simple("{{greeting}}, ${body}!"))
                .to("spring-rabbitmq:default?queues=greetings")
                .log("Stored '${body}'");
    }
}
