package dev.warren.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.camel.component.mock.MockEndpoint;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Twin.class)
class WorkRoutesTest extends ScenarioContract {
    private MockEndpoint queue;
    private MockEndpoint ack;

    WorkRoutesTest() {
        super("work", new WorkRoutes());
    }

    @BeforeEach
    void replaceTheBroker() throws Exception {
        feed("work-timer", "direct:tick");
        queue = mock("new-task", "spring-rabbitmq:*");
        feed("worker", "direct:delivery");
        ack = mock("worker", "warren:ack");
        context.start();
    }

    @Test
    void sendsEachTaskAsAMessage() throws Exception {
        queue.expectedBodiesReceived("Long task...", "Short task.");

        template.sendBody("direct:tick", null);

        queue.assertIsSatisfied();
        assertThat(lines).containsExactly("[x] Sent Long task...", "[x] Sent Short task.");
    }

    @Test
    void acksOnlyWhenTheTaskIsDone() throws Exception {
        ack.expectedBodiesReceived("Sweep.");
        ack.whenAnyExchangeReceived(exchange -> lines.add("ack"));

        template.sendBody("direct:delivery", "Sweep.");

        ack.assertIsSatisfied();
        assertThat(lines).containsExactly("[x] Received Sweep.", "[x] Done", "ack");
    }

    @Test
    void takesASecondForEachDot() {
        assertThat(Effort.millis("a.b..")).isEqualTo(3000);
        assertThat(Effort.millis("no dots")).isZero();
    }
}
