package dev.warren.cli;

import static dev.warren.testing.BareClient.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.LoggerContext;
import dev.warren.testing.BareClient;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.model.Model;

/** The programs of a lesson, in this JVM, on one broker, with names of queues and exchanges that no other test has. */
final class Classroom implements AutoCloseable {
    private final Map<String, String> settings = new HashMap<>();
    private final List<Application> receivers = new ArrayList<>();
    private final CompletableFuture<Void> closing = new CompletableFuture<>();

    Classroom(String brokerUrl) {
        settings.put(CommandSettings.BROKER, brokerUrl);
        Stream.of("hello.queue", "work.queue", "rpc.queue", "fanout.exchange", "direct.exchange", "topic.exchange")
                .forEach(name -> settings.put(name, BareClient.unique(name)));
    }

    String setting(String key) {
        return settings.get(key);
    }

    /** The options that bring another process into this classroom. */
    String[] options() {
        return settings.entrySet().stream()
                .flatMap(setting -> Stream.of("-p", setting.toString()))
                .toArray(String[]::new);
    }

    /** Runs a sender to its end. */
    Outcome attempt(String... command) {
        return Outcome.of(
                Stream.concat(Stream.of(command), Stream.of(options())).toArray(String[]::new));
    }

    /** Runs a sender that must succeed. */
    Outcome run(String... command) {
        Outcome outcome = attempt(command);
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return outcome;
    }

    /** Starts a receiver's route, and returns the lines that it prints, as they come. */
    List<String> start(Scenario scenario, String routeId, Map<String, String> own) throws Exception {
        return start(scenario, routeId, own, CompletableFuture.completedFuture(null));
    }

    /** Starts workers that are busy with their first task until the classroom closes. */
    List<String> startSlowWorker(Map<String, String> own) throws Exception {
        return start(Scenario.WORK, "worker", own, closing);
    }

    private List<String> start(Scenario scenario, String routeId, Map<String, String> own, CompletableFuture<?> goOn)
            throws Exception {
        Map<String, String> all = new HashMap<>(settings);
        all.put("work.workers", "1");
        all.putAll(own);
        Application application = new Application(new CommandSettings(all, Path.of("")));
        receivers.add(application);
        CamelContext context = application.context();
        List<String> lines = new CopyOnWriteArrayList<>();
        context.getRegistry().bind("logger", new LoggerContext().getLogger(routeId));
        context.getCamelContextExtension().addLogListener((exchange, logger, line) -> {
            lines.add(line);
            goOn.join();
            return line;
        });
        context.getCamelContextExtension().getContextPlugin(Model.class).setRouteFilterPattern(routeId, null);
        Routes.addScenario(context, scenario, new Dsl(), Routes.FOLDER);
        application.start();
        return lines;
    }

    static void awaitExactly(List<String> lines, String... expected) {
        eventually().untilAsserted(() -> assertThat(lines).containsExactly(expected));
    }

    @Override
    public void close() {
        closing.complete(null);
        receivers.forEach(Application::close);
    }
}
