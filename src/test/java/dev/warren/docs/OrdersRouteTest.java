package dev.warren.docs;

import static org.apache.camel.builder.AdviceWith.adviceWith;
import static org.apache.camel.builder.Builder.constant;

import org.apache.camel.RoutesBuilder;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.junit.jupiter.api.Test;

/** The JUnit example of docs/testing.md. */
class OrdersRouteTest extends CamelTestSupport {
    OrdersRouteTest() {
        testConfiguration().withUseAdviceWith(true);
    }

    @Override
    protected RoutesBuilder[] createRouteBuilders() throws Exception {
        var file = ResourceHelper.resolveResource(context, "classpath:examples/orders/orders.camel.yaml");
        return PluginHelper.getRoutesLoader(context).findRoutesBuilders(file).toArray(RoutesBuilder[]::new);
    }

    @Test
    void aDearOrderIsALargeOne() throws Exception {
        adviceWith(context, "orders", route -> {
            route.replaceFromWith("direct:orders");
            route.weaveByToUri(".*routingKey=prices.*").replace().setBody(constant(250));
            route.weaveByToUri(".*order.large.*").replace().to("mock:large");
            route.weaveByToUri(".*order.small.*").replace().to("mock:small");
        });
        context.start();
        getMockEndpoint("mock:large").expectedBodiesReceived(250);

        template.sendBody("direct:orders", "piano");

        getMockEndpoint("mock:large").assertIsSatisfied();
    }
}
