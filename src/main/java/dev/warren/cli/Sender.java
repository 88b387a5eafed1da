package dev.warren.cli;

import java.util.List;
import java.util.Map;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import picocli.CommandLine.ExitCode;

/** A program that hands messages to its route and exits. The user's words travel as body and headers, and only so. */
abstract class Sender extends Program {
    record Input(String body, Map<String, Object> headers) {
        Input(String body) {
            this(body, Map.of());
        }
    }

    Sender(Scenario scenario) {
        super(scenario);
    }

    abstract List<Input> inputs();

    /** Why a message failed, for the user. */
    String explain(Exception failure) {
        return CauseChain.explain(failure);
    }

    @Override
    final int run(Application application) throws Exception {
        Endpoint route = application.context().getRoute(routeId()).getEndpoint();
        int status = ExitCode.OK;
        try (ProducerTemplate template = application.context().createProducerTemplate()) {
            for (Input input : inputs()) {
                if (application.isStopping()) {
                    return ExitCode.SOFTWARE;
                }
                Exchange sent = template.send(route, exchange -> {
                    exchange.getMessage().setBody(input.body());
                    exchange.getMessage().getHeaders().putAll(input.headers());
                });
                if (sent.getException() != null) {
                    options.terminal().log(explain(sent.getException()));
                    status = ExitCode.SOFTWARE;
                }
            }
        }
        return status;
    }
}
