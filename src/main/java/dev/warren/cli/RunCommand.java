package dev.warren.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Run every route in routes/, or the named scenarios.")
final class RunCommand implements Callable<Integer> {
    @Mixin
    private Options options = new Options();

    @Mixin
    private Dsl dsl = new Dsl();

    @Parameters(paramLabel = "SCENARIO", description = "Any of hello, work, fanout, direct, topic and rpc.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--routes", paramLabel = "DIR", description = "Run this folder alone.")
    private @Nullable Path folder;

    @Option(
            names = "--for",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description = "Stop cleanly after this long, such as 15s or 2m.")
    private @Nullable Duration limit;

    @Option(names = "--http", paramLabel = "PORT|off", description = "The console's port.")
    @Nullable
    String http;

    @Override
    public Integer call() throws Exception {
        List<Scenario> scenarios = names.stream().map(this::scenario).toList();
        if (folder != null && (dsl.isJava() || !scenarios.isEmpty())) {
            throw options.wrongUsage(
                    "--routes runs a whole folder of YAML, so it takes no SCENARIO and no --dsl java.");
        }
        options.terminal().showRouteIds();
        try (Application application = new Application(options.settings())) {
            addRoutes(application.context(), scenarios);
            application.awaitOrEmbedBroker();
            if (!application.isStopping()) {
                application.start();
            }
            if (limit != null) {
                application.stopAfter(limit);
            }
            return application.awaitStop();
        }
    }

    private Scenario scenario(String name) {
        List<Scenario> all = List.of(Scenario.values());
        return all.stream()
                .filter(scenario -> scenario.toString().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> options.wrongUsage("There is no scenario '" + name + "'. Choose from " + all + "."));
    }

    private void addRoutes(CamelContext context, List<Scenario> scenarios) throws Exception {
        if (folder != null) {
            Routes.addFolder(context, folder, file -> true);
            return;
        }
        boolean wholeFolder = scenarios.isEmpty() && Files.exists(Routes.FOLDER);
        if (wholeFolder) {
            Routes.addFolder(context, Routes.FOLDER, file -> !(dsl.isJava() && isTwin(file)));
        }
        if (!wholeFolder || dsl.isJava()) {
            for (Scenario scenario : scenarios.isEmpty() ? EnumSet.allOf(Scenario.class) : EnumSet.copyOf(scenarios)) {
                Routes.addScenario(context, scenario, dsl, Routes.FOLDER);
            }
        }
    }

    private static boolean isTwin(Path file) {
        return Stream.of(Scenario.values()).anyMatch(scenario -> file.endsWith(scenario.fileName()));
    }
}
