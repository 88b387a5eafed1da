package dev.warren.component;

import static dev.warren.testing.BareClient.eventually;
import static dev.warren.testing.BareClient.unique;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.warren.testing.BareClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.apache.camel.Processor;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;

/**
 * Runs YAML routes as users write them, in a plain Camel context. The properties {@code in}, {@code out} and
 * {@code exchange} are names of the test's own. The step {@code process: {ref: see}} records each body, and
 * {@code process: {ref: failBad}} also fails one that starts with "bad".
 */
abstract class RouteBench {
    static final String RELAY = """
            - route:
                id: relay
                from:
                  uri: spring-rabbitmq:default?queues={{in}}
                  steps:
                    - process: {ref: failBad}
                    - to: spring-rabbitmq:default?queues={{out}}
            """;
    static final String SENDER = """
            - from:
                uri: direct:send
                steps:
                  - to: spring-rabbitmq:default?queues={{out}}
            """;

    final String in = unique("in");
    final String out = unique("out");
    final String exchange = unique("exchange");
    final String dead = in + ".dead";
    final Properties properties = new Properties();
    final List<String> seen = new CopyOnWriteArrayList<>();
    final List<String> log = new CopyOnWriteArrayList<>();

    private final List<CamelContext> contexts = new ArrayList<>();
    private final List<Consumer<CamelContext>> setUp = new ArrayList<>();
    private final Logger warrenLog = (Logger) LoggerFactory.getLogger("dev.warren");
    private final AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
            log.add(event.getFormattedMessage());
        }
    };

    @BeforeEach
    void prepare() {
        properties.setProperty("in", in);
        properties.setProperty("out", out);
        properties.setProperty("exchange", exchange);
        properties.setProperty("warren.retry.delays", "50ms,100ms");
        step("see", message -> seen.add(message.getMessage().getBody(String.class)));
        step("failBad", message -> {
            String body = message.getMessage().getBody(String.class);
            seen.add(body);
            if (body.startsWith("bad")) {
                throw new IllegalStateException("no good");
            }
        });
        appender.start();
        warrenLog.addAppender(appender);
        warrenLog.setLevel(Level.INFO);
    }

    @AfterEach
    void stopRoutes() {
        contexts.forEach(CamelContext::stop);
        warrenLog.detachAppender(appender);
        warrenLog.setLevel(null);
    }

    void connectTo(String url) {
        properties.setProperty("warren.broker", url);
    }

    void step(String name, Processor step) {
        bean(name, step);
    }

    void bean(String name, Object bean) {
        setUp.add(camel -> camel.getRegistry().bind(name, bean));
    }

    CamelContext run(String yaml) {
        CamelContext camel = new DefaultCamelContext();
        contexts.add(camel);
        camel.getPropertiesComponent().setInitialProperties(properties);
        camel.getShutdownStrategy().setTimeout(BareClient.PATIENCE.toSeconds() / 2);
        setUp.forEach(action -> action.accept(camel));
        load(camel, yaml);
        camel.start();
        return camel;
    }

    static void load(CamelContext camel, String yaml) {
        try {
            PluginHelper.getRoutesLoader(camel).loadRoutes(ResourceHelper.fromString("routes.yaml", yaml));
        } catch (Exception e) {
            throw RuntimeCamelException.wrapRuntimeException(e);
        }
    }

    /** Asserts on the root cause of what the action throws. */
    static AbstractThrowableAssert<?, ? extends Throwable> assertThatCause(ThrowingCallable action) {
        Throwable thrown = Assertions.assertThatThrownBy(action).actual();
        return Assertions.assertThat(NestedExceptionUtils.getMostSpecificCause(thrown));
    }

    static boolean isConsuming(CamelContext camel, String route) {
        return ((WarrenConsumer) camel.getRoute(route).getConsumer()).isConsuming();
    }

    static List<String> numbers(int count) {
        return IntStream.range(0, count).mapToObj(String::valueOf).toList();
    }

    List<String> logged(String text) {
        return log.stream().filter(line -> line.contains(text)).toList();
    }

    void awaitLog(String text) {
        eventually().until(() -> !logged(text).isEmpty());
    }

    void awaitSeen(int count) {
        eventually().until(() -> seen.size() >= count);
    }
}
