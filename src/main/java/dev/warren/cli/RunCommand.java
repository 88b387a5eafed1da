package dev.warren.cli;

import dev.warren.authoring.reload.LiveRoutes;
import dev.warren.console.Console;
import dev.warren.console.Port;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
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
            description = "Stop cleanly after this long, such as 15s or 2m. A wait for the broker counts.")
    private @Nullable Duration limit;

    @Option(
            names = "--http",
            paramLabel = "PORT|off",
            description = "The console's port. By default 8080, or a free one if that is taken.")
    private @Nullable String http;

    @Override
    public Integer call() throws Exception {
        List<Scenario> scenarios = names.stream().map(this::scenario).toList();
        if (folder != null && (dsl.isJava() || !scenarios.isEmpty())) {
            throw options.wrongUsage(
                    "--routes runs a whole folder of YAML, so it takes no SCENARIO and no --dsl java.");
        }
        if (http != null) {
            if (!Console.isPort(http)) {
                throw options.wrongUsage("--http takes " + Port.RANGE + ", 0 for any, or off, not '" + http + "'.");
            }
            options.set(Console.PORT, http);
        }
        options.terminal().showRouteIds();
        CommandSettings settings = options.settings();
        try (Application application = new Application(settings);
                LiveRoutes routes = load(application.context(), settings, scenarios)) {
            Optional<String> console = Console.start(application.context(), new LiveFiles(routes));
            Duration waited = application.awaitOrEmbedBroker(limit);
            if (!application.isStopping()) {
                application.start();
                if (Boolean.parseBoolean(application.context().resolvePropertyPlaceholders("{{warren.reload}}"))) {
                    routes.watch();
                }
                console.ifPresent(
                        url -> LoggerFactory.getLogger(RunCommand.class).info("The console is at {}", url));
            }
            if (limit != null) {
                application.stopAfter(limit.minus(waited));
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

    private LiveRoutes load(CamelContext context, CommandSettings settings, List<Scenario> named) throws Exception {
        Set<Scenario> scenarios = named.isEmpty() ? EnumSet.allOf(Scenario.class) : EnumSet.copyOf(named);
        Set<Scenario> inJava = dsl.isJava() ? scenarios : Set.of();
        for (Scenario scenario : inJava) {
            context.addRoutes(scenario.javaTwin());
        }
        boolean wholeFolder = folder != null || (named.isEmpty() && Files.exists(Routes.FOLDER));
        return LiveRoutes.load(
                context,
                wholeFolder
                        ? RunInputs.ofFolder(settings, Objects.requireNonNullElse(folder, Routes.FOLDER), inJava)
                        : RunInputs.ofScenarios(settings, dsl.isJava() ? Set.of() : scenarios));
    }
}
