package dev.warren.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.camel.component.mock.MockEndpoint;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Twin.class)
class FanoutRoutesTest extends ScenarioContract {
    private MockEndpoint logs;

    FanoutRoutesTest() {
        super("fanout", new FanoutRoutes());
    }

    @BeforeEach
    void replaceTheBroker() throws Exception {
        feed("fanout-timer", "direct:tick");
        logs = mock("emit-log", "spring-rabbitmq:*");
        feed("receive-logs", "direct:first");
        feed("fanout-copy", "direct:second");
        context.start();
    }

    @Test
    void emitsALogAtEachTick() throws Exception {
        logs.expectedBodiesReceived("info: Hello World!");

        template.sendBody("direct:tick", null);

        logs.assertIsSatisfied();
        assertThat(lines).containsExactly("[x] Sent info: Hello World!");
    }

    @Test
    void eachSubscriberPrintsItsCopy() {
        template.sendBody("direct:first", "disk full");
        template.sendBody("direct:second", "disk full");

        assertThat(lines).containsExactly("[x] disk full", "[x] disk full");
    }
}
