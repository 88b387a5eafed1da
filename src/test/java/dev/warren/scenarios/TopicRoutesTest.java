package dev.warren.scenarios;

import static org.apache.camel.component.springrabbit.SpringRabbitMQConstants.ROUTING_KEY;
import static org.apache.camel.component.springrabbit.SpringRabbitMQConstants.ROUTING_OVERRIDE_KEY;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.camel.component.mock.MockEndpoint;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Twin.class)
class TopicRoutesTest extends ScenarioContract {
    private MockEndpoint logs;

    TopicRoutesTest() {
        super("topic", new TopicRoutes());
    }

    @BeforeEach
    void replaceTheBroker() throws Exception {
        feed("topic-timer", "direct:tick");
        logs = mock("emit-log-topic", "spring-rabbitmq:*");
        feed("receive-logs-topic", "direct:delivery");
        feed("topic-alerts", "direct:alert");
        context.start();
    }

    @Test
    void emitsALogForEachKey() throws Exception {
        logs.expectedBodiesReceived("Hello World!", "Hello World!", "Hello World!");
        logs.expectedHeaderValuesReceivedInAnyOrder(
                ROUTING_OVERRIDE_KEY, "kern.info", "kern.critical", "auth.critical");

        template.sendBody("direct:tick", null);

        logs.assertIsSatisfied();
    }

    @Test
    void routesALogByItsKey() throws Exception {
        logs.expectedBodiesReceived("disk full");
        logs.expectedHeaderReceived(ROUTING_OVERRIDE_KEY, "auth.critical");

        template.sendBodyAndHeader("direct:emit-log-topic", "disk full", "key", "auth.critical");

        logs.assertIsSatisfied();
        assertThat(lines).containsExactly("[x] Sent auth.critical:disk full");
    }

    @Test
    void subscribersPrintTheKeyAndTheText() {
        template.sendBodyAndHeader("direct:delivery", "started", ROUTING_KEY, "kern.info");
        template.sendBodyAndHeader("direct:alert", "disk full", ROUTING_KEY, "auth.critical");

        assertThat(lines).containsExactly("[x] kern.info:started", "[x] auth.critical:disk full");
    }
}
