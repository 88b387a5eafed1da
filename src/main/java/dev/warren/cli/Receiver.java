package dev.warren.cli;

import dev.warren.component.WarrenConsumer;
import dev.warren.component.WarrenEndpoint;
import java.util.List;
import org.apache.camel.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.Route;
import org.apache.camel.spi.CamelLogger;
import org.apache.camel.spi.LogListener;
import org.apache.camel.support.LifecycleStrategySupport;
import picocli.CommandLine.ExitCode;

/** A program that consumes until it is stopped. Its first line appears once it is bound and consuming. */
abstract class Receiver extends Program {
    static final String MESSAGES = "[*] Waiting for messages. To exit press CTRL+C";
    static final String LOGS = "[*] Waiting for logs. To exit press CTRL+C";

    private static final long POLL_MILLIS = 50;

    private final String greeting;

    Receiver(Scenario scenario, String greeting) {
        super(scenario);
        this.greeting = greeting;
    }

    @Override
    void prepare(CommandSettings settings, Application application) {
        options.terminal().greetWith(greeting);
        application.context().getCamelContextExtension().addLogListener(new LogListener() {
            @Override
            public String onLog(Exchange exchange, CamelLogger logger, String line) {
                return line;
            }

            /** A message that nobody saw, as in {@code warren receive | head}, must not be acked. */
            @Override
            public void afterLog(Exchange exchange, CamelLogger logger, String line) {
                if (options.terminal().isClosed()) {
                    exchange.setException(new Failure("Standard output is closed, so this program stops."));
                    application.stop();
                }
            }
        });
    }

    /** Sets the user's keys on the route's endpoint once it is made, so that they are never part of a URI. */
    final void bind(List<String> keys, Application application) {
        for (String key : keys) {
            if (key.isEmpty() || key.contains(",") || !key.equals(key.strip())) {
                throw options.wrongUsage("Cannot bind '" + key
                        + "'. Give each key as an argument of its own, with no comma in it and no space around it.");
            }
        }
        application.context().addLifecycleStrategy(new LifecycleStrategySupport() {
            @Override
            public void onRouteContextCreate(Route route) {
                if (routeId().equals(route.getId()) && route.getEndpoint() instanceof WarrenEndpoint endpoint) {
                    endpoint.setRoutingKey(String.join(",", keys));
                }
            }
        });
    }

    @Override
    final int run(Application application) throws InterruptedException {
        Consumer consumer = application.context().getRoute(routeId()).getConsumer();
        // It is consuming by now, unless the broker went away while it started.
        while (consumer instanceof WarrenConsumer warren && !warren.isConsuming() && !application.isStopping()) {
            Thread.sleep(POLL_MILLIS);
        }
        if (!application.isStopping()) {
            options.terminal().greet();
        }
        int status = application.awaitStop();
        return options.terminal().isClosed() ? ExitCode.SOFTWARE : status;
    }
}
