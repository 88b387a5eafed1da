package service;

import org.apache.camel.RoutesBuilder;
import org.apache.camel.builder.AdviceWith;
import org.apache.camel.component.mock.MockEndpoint;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GreetRoutesTest extends CamelTestSupport {

    GreetRoutesTest() {
        testConfiguration().withUseAdviceWith(true);
    }

    @Override
    protected RoutesBuilder createRouteBuilder() {
        context.getPropertiesComponent().setLocation("classpath:application.properties");
        return new GreetRoutes();
    }

    @BeforeEach
    void replaceTheBroker() throws Exception {
        AdviceWith.adviceWith(context, "greet", route -> {
            route.replaceFromWith("direct:names");
            route.weaveByToUri("spring-rabbitmq:*").replace().to("mock:greetings");
        });
        context.start();
    }

    @Test
    void storesAGreetingForEachName() throws Exception {
        MockEndpoint greetings = getMockEndpoint("mock:greetings");
        greetings.expectedBodiesReceived("Hello, World!");

        template.sendBody("direct:names", "World");

        greetings.assertIsSatisfied();
    }
}
