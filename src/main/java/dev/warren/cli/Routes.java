package dev.warren.cli;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.spi.Resource;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;

/** Finds routes and adds them to a context: the one place that loads a routes folder. */
final class Routes {
    /** The working folder's routes, which take the place of the shipped ones. */
    static final Path FOLDER = Path.of("routes");

    private Routes() {}

    /** Adds one scenario: its Java twin, or else its file in the folder, or else the shipped file. */
    static void addScenario(CamelContext context, Scenario scenario, Dsl dsl, Path folder) throws Exception {
        Path file = folder.resolve(scenario.fileName());
        if (dsl.isJava()) {
            context.addRoutes(scenario.javaTwin());
        } else if (Files.exists(file)) {
            addFiles(context, List.of(file));
        } else {
            PluginHelper.getRoutesLoader(context)
                    .loadRoutes(ResourceHelper.resolveResource(context, scenario.shipped()));
        }
    }

    /** Adds the wanted route files of a folder and its subfolders. */
    static void addFolder(CamelContext context, Path folder, Predicate<Path> wanted) throws Exception {
        if (!Files.isDirectory(folder)) {
            throw new Failure("There is no routes folder " + folder + ". Give --routes a folder of .yaml files.");
        }
        List<Path> files = routeFiles(folder);
        if (files.isEmpty()) {
            throw new Failure("The folder " + folder + " has no routes. Put a .yaml or .yml route file in it.");
        }
        addFiles(context, files.stream().filter(wanted).toList());
    }

    private static List<Path> routeFiles(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return all.filter(Files::isRegularFile)
                    .filter(file -> file.getFileName().toString().matches("[^.].*(?<!\\.test)\\.ya?ml"))
                    .sorted()
                    .toList();
        }
    }

    private static void addFiles(CamelContext context, List<Path> files) throws Exception {
        List<Resource> resources = new ArrayList<>();
        for (Path file : files) {
            resources.add(
                    ResourceHelper.fromBytes(file.toString().replaceFirst("yml$", "yaml"), Files.readAllBytes(file)));
        }
        PluginHelper.getRoutesLoader(context).loadRoutes(resources);
    }
}
