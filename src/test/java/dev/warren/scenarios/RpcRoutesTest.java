package dev.warren.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import org.apache.camel.component.mock.MockEndpoint;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Twin.class)
class RpcRoutesTest extends ScenarioContract {
    private MockEndpoint server;

    RpcRoutesTest() {
        super("rpc", new RpcRoutes());
    }

    @BeforeEach
    void replaceTheBroker() throws Exception {
        feed("rpc-timer", "direct:tick");
        server = mock("rpc-client", "spring-rabbitmq:*");
        feed("rpc-server", "direct:request");
        context.start();
    }

    @Test
    void theClientAsksAndPrintsTheReply() throws Exception {
        server.expectedBodiesReceived("30");
        server.whenAnyExchangeReceived(exchange -> exchange.getMessage().setBody("832040"));

        template.sendBody("direct:tick", null);

        server.assertIsSatisfied();
        assertThat(lines).containsExactly("[x] Requesting fib(30)", "[.] Got 832040");
    }

    @Test
    void theServerAnswers() {
        assertThat(template.requestBody("direct:request", " 20\n")).isEqualTo(BigInteger.valueOf(6765));
        assertThat(lines).containsExactly("[.] fib(20)");
    }

    @Test
    void theServerRefusesWhatIsNoNumber() {
        assertThatThrownBy(() -> template.requestBody("direct:request", "abc"))
                .hasRootCauseMessage("N must be a whole number from 0 to 1000000, not 'abc'");
    }
}
