package dev.warren.cli;

import dev.warren.authoring.source.Folder;
import dev.warren.authoring.testing.JUnitXml;
import dev.warren.authoring.testing.Result;
import dev.warren.authoring.testing.Result.Outcome;
import dev.warren.authoring.testing.TestRunner;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "test", description = "Run the *.test.yaml files of a folder of routes. Needs no broker.")
final class TestCommand implements Callable<Integer> {
    @Mixin
    private Options options = new Options();

    @Parameters(paramLabel = "DIR", arity = "0..1", description = "The routes folder (default: routes).")
    private Path directory = Routes.FOLDER;

    @Option(names = "--junit", paramLabel = "FILE", description = "Write the results as JUnit XML too.")
    private @Nullable Path junit;

    @Override
    public Integer call() {
        CommandSettings settings = options.settings();
        Folder folder = Routes.require(directory);
        if (folder.tests().isEmpty()) {
            throw new Failure("The folder " + directory + " has no tests. Put a NAME.test.yaml beside a route file.");
        }
        PrintWriter out = options.commandLine().getOut();
        List<Result> results = new ArrayList<>();
        new TestRunner(folder, properties -> Application.configuredContext(settings.with(properties))).run(result -> {
            results.add(result);
            out.println(Printable.text("%-6s %s: %s".formatted(result.outcome(), result.file(), result.name())));
            result.details()
                    .forEach(detail -> out.print(Printable.message(detail).indent(7)));
            out.flush();
        });
        long passed = Outcome.PASSED.countIn(results);
        out.println(passed + " passed, " + Outcome.FAILED.countIn(results) + " failed, "
                + Operation.count(Outcome.ERROR.countIn(results), "error"));
        if (junit != null) {
            write(junit, results);
        }
        return passed == results.size() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private static void write(Path file, List<Result> results) {
        try {
            Files.createDirectories(file.toAbsolutePath().resolveSibling(".").normalize());
            Files.writeString(file, JUnitXml.of(results));
        } catch (IOException | XMLStreamException e) {
            throw new Failure("Cannot write " + file + ": " + e, e);
        }
    }
}
