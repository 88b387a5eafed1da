package dev.warren.scenarios;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.model.BeanDefinition;
import org.apache.camel.model.DelayDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.RoutesDefinition;
import org.apache.camel.model.language.MethodCallExpression;
import org.apache.camel.support.PluginHelper;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TwinsTest {
    private static final Pattern QUERY = Pattern.compile("(?<= uri=\")([^\"?]*\\?)([^\"]*)");

    static List<Arguments> scenarios() {
        return List.of(
                arguments("hello", new HelloRoutes()),
                arguments("work", new WorkRoutes()),
                arguments("fanout", new FanoutRoutes()),
                arguments("direct", new DirectRoutes()),
                arguments("topic", new TopicRoutes()),
                arguments("rpc", new RpcRoutes()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("scenarios")
    void makeTheSameRoutes(String scenario, RoutesBuilder java) throws Exception {
        assertThat(model(Twin.YAML, scenario, java))
                .contains("spring-rabbitmq:")
                .isEqualTo(model(Twin.JAVA, scenario, java));
    }

    /** Camel's model of the routes as XML, with each URI's options in one order. */
    private static String model(Twin twin, String scenario, RoutesBuilder java) throws Exception {
        try (DefaultCamelContext context = new DefaultCamelContext()) {
            context.getPropertiesComponent().setLocation("file:application.properties");
            for (RoutesBuilder builder : twin.routes(context, scenario, java)) {
                context.addRoutes(builder);
            }
            RoutesDefinition routes = new RoutesDefinition();
            routes.setRoutes(context.getRouteDefinitions());
            routes.getRoutes().forEach(TwinsTest::nameBeanClasses);
            // The YAML DSL writes the keys under `parameters` in camel case.
            String xml = PluginHelper.getModelToXMLDumper(context)
                    .dumpModelAsXml(context, routes)
                    .replace("xQueueType", "x-queue-type");
            return QUERY.matcher(xml)
                    .replaceAll(uri -> Matcher.quoteReplacement(uri.group(1)
                            + Stream.of(uri.group(2).split("&amp;")).sorted().collect(joining("&amp;"))));
        }
    }

    /** The dump shows a bean's class only where it was given by name. */
    private static void nameBeanClasses(RouteDefinition route) {
        for (ProcessorDefinition<?> step : route.getOutputs()) {
            if (step instanceof BeanDefinition bean && bean.getBeanClass() != null) {
                bean.setBeanType(bean.getBeanClass().getName());
            }
            if (step instanceof DelayDefinition delay
                    && delay.getExpression() instanceof MethodCallExpression call
                    && call.getBeanType() != null) {
                call.setBeanTypeName(call.getBeanType().getName());
            }
        }
    }
}
