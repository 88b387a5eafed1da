package dev.warren.scenarios;

import ch.qos.logback.classic.LoggerContext;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.camel.CamelContext;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.builder.AdviceWith;
import org.apache.camel.component.mock.MockEndpoint;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.junit.jupiter.params.Parameter;

/** Runs a scenario's tests on each twin, with mock endpoints in place of the broker. */
abstract class ScenarioContract extends CamelTestSupport {
    /** What the routes' {@code log} steps have said. */
    final List<String> lines = new CopyOnWriteArrayList<>();

    private final String scenario;
    private final RoutesBuilder java;

    @Parameter
    Twin twin;

    ScenarioContract(String scenario, RoutesBuilder java) {
        this.scenario = scenario;
        this.java = java;
        testConfiguration().withUseAdviceWith(true);
    }

    @Override
    protected CamelContext createCamelContext() throws Exception {
        CamelContext camel = super.createCamelContext();
        camel.getPropertiesComponent().setLocation("file:application.properties");
        // With a logger in the registry, log steps speak whatever the level of the tests' own logging.
        camel.getRegistry().bind("logger", new LoggerContext().getLogger(scenario));
        camel.getCamelContextExtension().addLogListener((exchange, logger, line) -> {
            lines.add(line);
            return line;
        });
        return camel;
    }

    @Override
    protected RoutesBuilder[] createRouteBuilders() throws Exception {
        return twin.routes(context, scenario, java).toArray(RoutesBuilder[]::new);
    }

    /** Lets the test feed a route, in place of its timer or its queue. */
    void feed(String routeId, String from) throws Exception {
        AdviceWith.adviceWith(context, routeId, false, route -> route.replaceFromWith(from));
    }

    /** Puts a mock endpoint in place of a route's step. */
    MockEndpoint mock(String routeId, String uriPattern) throws Exception {
        String mock = "mock:" + routeId;
        AdviceWith.adviceWith(
                context,
                routeId,
                false,
                route -> route.weaveByToUri(uriPattern).replace().to(mock));
        return context.getEndpoint(mock, MockEndpoint.class);
    }
}
