package dev.warren.cli;

import dev.warren.authoring.model.Installer;
import dev.warren.authoring.model.RouteFile;
import dev.warren.authoring.source.Folder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.camel.CamelContext;

/** Finds the route files that a command works on. */
final class Routes {
    /** The working folder's routes, which take the place of the shipped ones. */
    static final Path FOLDER = Path.of("routes");

    private Routes() {}

    /** Adds one scenario for a program that runs one of its routes, with no checks to slow its start. */
    static void addScenario(CamelContext context, Scenario scenario, Dsl dsl, Path folder) throws Exception {
        if (dsl.isJava()) {
            context.addRoutes(scenario.javaTwin());
        } else {
            RouteFile file = RouteFile.parse(fileOf(scenario, folder).get());
            new Installer(context).install(file.declarations(), List.of(file));
        }
    }

    /** A scenario's file in the routes folder, or else the shipped one. */
    static Folder.File fileOf(Scenario scenario, Path folder) throws IOException {
        Path path = folder.resolve(scenario.fileName());
        return Folder.File.at(path)
                .orElseGet(() -> new Folder.File(
                        path.toString(),
                        "shipped",
                        () -> Objects.requireNonNull(Routes.class.getResourceAsStream(scenario.shipped()))));
    }

    /** Lists a folder that must have routes. */
    static Folder require(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new Failure("There is no folder '" + folder
                    + "'. Name the folder that has your route files, or make a project with `warren init DIR`.");
        }
        try {
            Folder listed = Folder.scan(folder);
            if (listed.routes().isEmpty()) {
                throw new Failure("The folder " + folder + " has no routes. Put a .yaml or .yml route file in it.");
            }
            return listed;
        } catch (IOException e) {
            throw new Failure("Cannot list the folder " + folder + ": " + e, e);
        }
    }
}
