package dev.warren.cli;

import dev.warren.amqp.Broker;
import dev.warren.amqp.operate.Census;
import dev.warren.authoring.reload.LiveRoutes;
import dev.warren.component.Wiring;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "queues", description = "Show the depths and consumers of queues, with their retry and dead queues.")
final class QueuesCommand extends Operation {
    /** Names come last, so that no width of a name or its characters upsets the columns. */
    private static final String COLUMNS = "%10s  %9s  %s";

    @Parameters(paramLabel = "QUEUE", description = "By default the queues of the routes that `run` would start.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--routes", paramLabel = "DIR", description = "The queues of this folder's routes.")
    private @Nullable Path folder;

    @Option(names = "--json", description = "One JSON object for each queue.")
    private boolean json;

    @Override
    void checkUsage() {
        if (folder != null && !names.isEmpty()) {
            throw options.wrongUsage("Give either QUEUE or --routes.");
        }
    }

    @Override
    void prepare(Application application, CommandSettings settings) throws Exception {
        if (names.isEmpty()) {
            RunInputs inputs = folder != null || Files.exists(Routes.FOLDER)
                    ? RunInputs.ofFolder(settings, Objects.requireNonNullElse(folder, Routes.FOLDER), List.of())
                    : RunInputs.ofScenarios(settings, List.of(Scenario.values()));
            LiveRoutes.load(application.context(), inputs).close();
        }
    }

    @Override
    int run(Application application, Broker broker) {
        Set<String> queues = new LinkedHashSet<>(names);
        List<String> subscribers = new ArrayList<>();
        for (RouteDefinition route : ((ModelCamelContext) application.context()).getRouteDefinitions()) {
            Wiring wiring = Wiring.of(application.context(), route);
            queues.addAll(wiring.queues());
            if (wiring.isSubscriber()) {
                subscribers.add(route.getId());
            }
        }
        Map<String, Row> rows = new LinkedHashMap<>();
        Consumer<Census.Family> add =
                family -> family.all().forEach(depth -> rows.put(depth.name(), new Row(depth.name(), true, depth)));
        try (Census census = new Census(broker)) {
            for (String queue : queues) {
                Census.Family family = census.family(queue);
                rows.put(queue, new Row(queue, family.exists(), family.own()));
                add.accept(family);
            }
            subscribers.stream().map(census::ofSubscriber).forEach(add);
        }
        if (json) {
            rows.values().forEach(row -> printJson(row.fields()));
        } else {
            print(COLUMNS.formatted("MESSAGES", "CONSUMERS", "QUEUE"));
            rows.values().forEach(row -> print(row.line()));
        }
        List<String> missing = rows.values().stream()
                .filter(row -> !row.exists() && names.contains(row.name()))
                .map(Row::name)
                .toList();
        if (!missing.isEmpty()) {
            throw new Failure("There is no queue '" + oneLine(String.join("', '", missing))
                    + "'. Check the name and the virtual host.");
        }
        return ExitCode.OK;
    }

    /** @param depth null if the queue is missing, or exclusive to another process */
    private record Row(String name, boolean exists, Census.@Nullable Depth depth) {
        Map<String, Object> fields() {
            Map<String, Object> fields = new LinkedHashMap<>(Map.of("name", name));
            fields.put("exists", exists);
            if (depth != null) {
                fields.put("messages", depth.messages());
                fields.put("consumers", depth.consumers());
            }
            return fields;
        }

        String line() {
            return depth != null
                    ? COLUMNS.formatted(depth.messages(), depth.consumers(), name)
                    : COLUMNS.formatted("-", "-", name + (exists ? " (exclusive to its owner)" : " (does not exist)"));
        }
    }
}
