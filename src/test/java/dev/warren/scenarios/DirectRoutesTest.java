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
class DirectRoutesTest extends ScenarioContract {
    private MockEndpoint logs;

    DirectRoutesTest() {
        super("direct", new DirectRoutes());
    }

    @BeforeEach
    void replaceTheBroker() throws Exception {
        feed("direct-timer", "direct:tick");
        logs = mock("emit-log-direct", "spring-rabbitmq:*");
        feed("receive-logs-direct", "direct:delivery");
        feed("direct-alerts", "direct:alert");
        context.start();
    }

    @Test
    void emitsALogForEachSeverity() throws Exception {
        logs.expectedBodiesReceived("Hello World!", "Hello World!", "Hello World!");
        logs.expectedHeaderValuesReceivedInAnyOrder(ROUTING_OVERRIDE_KEY, "info", "warning", "error");

        template.sendBody("direct:tick", null);

        logs.assertIsSatisfied();
    }

    @Test
    void routesALogByItsSeverity() throws Exception {
        logs.expectedBodiesReceived("disk full");
        logs.expectedHeaderReceived(ROUTING_OVERRIDE_KEY, "error");

        template.sendBodyAndHeader("direct:emit-log-direct", "disk full", "severity", "error");

        logs.assertIsSatisfied();
        assertThat(lines).containsExactly("[x] Sent error:disk full");
    }

    @Test
    void subscribersPrintTheSeverityAndTheText() {
        template.sendBodyAndHeader("direct:delivery", "started", ROUTING_KEY, "info");
        template.sendBodyAndHeader("direct:alert", "disk full", ROUTING_KEY, "error");

        assertThat(lines).containsExactly("[x] info:started", "[x] error:disk full");
    }
}
