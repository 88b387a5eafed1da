package dev.warren.service.application;

import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.main.Main;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;

/** A Camel Main application that knows nothing of Warren. Its one route always fails. */
public final class PlainApplication extends RouteBuilder {

    public static void main(String[] args) throws Exception {
        Main main = new Main();
        String ownFactory = System.getProperty("own.factory");
        if (ownFactory != null) {
            CachingConnectionFactory factory = new CachingConnectionFactory();
            factory.setUri(ownFactory);
            main.bind("rabbit", factory);
        }
        main.configure().addRoutesBuilder(new PlainApplication());
        main.start();
        System.out.println("Routes: "
                + main.getCamelContext().getRoutes().stream()
                        .map(route -> route.getId())
                        .toList());
        Thread.currentThread().join();
    }

    @Override
    public void configure() {
        from("spring-rabbitmq:default?queues={{queue}}")
                .routeId("own")
                .throwException(IllegalStateException.class, "out of stock");
    }
}
