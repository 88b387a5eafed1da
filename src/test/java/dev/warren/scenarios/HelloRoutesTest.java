package dev.warren.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.apache.camel.component.mock.MockEndpoint;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Twin.class)
class HelloRoutesTest extends ScenarioContract {
    private MockEndpoint queue;

    HelloRoutesTest() {
        super("hello", new HelloRoutes());
    }

    @BeforeEach
    void replaceTheBroker() throws Exception {
        feed("hello-timer", "direct:tick");
        queue = mock("send", "spring-rabbitmq:*");
        feed("receive", "direct:delivery");
        context.start();
    }

    @Test
    void sendsAGreetingAtEachTick() throws Exception {
        queue.expectedBodiesReceived("Hello World!");

        template.sendBody("direct:tick", null);

        queue.assertIsSatisfied();
        assertThat(lines).containsExactly("[x] Sent 'Hello World!'");
    }

    @Test
    void doesNotSaySentWhenTheBrokerRefuses() {
        queue.whenAnyExchangeReceived(exchange -> exchange.setException(new IllegalStateException("full")));

        assertThatThrownBy(() -> template.sendBody("direct:send", "hi")).hasRootCauseMessage("full");
        assertThat(lines).isEmpty();
    }

    @Test
    void printsWhatArrivesAsPlainText() {
        template.sendBody("direct:delivery", "你好 ${exchangeId} {{hello.queue}}");

        assertThat(lines).containsExactly("[x] Received 你好 ${exchangeId} {{hello.queue}}");
    }
}
