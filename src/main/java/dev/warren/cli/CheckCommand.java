package dev.warren.cli;

import dev.warren.authoring.check.Checker;
import dev.warren.authoring.source.Folder;
import dev.warren.authoring.source.Problem;
import dev.warren.authoring.testing.TestRunner;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.camel.CamelContext;
import org.apache.camel.util.json.JsonArray;
import org.apache.camel.util.json.JsonObject;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Find the mistakes in a folder of routes. Needs no broker.")
final class CheckCommand implements Callable<Integer> {
    @Mixin
    private Options options = new Options();

    @Parameters(paramLabel = "DIR", arity = "0..1", description = "The routes folder (default: routes).")
    private Path directory = Routes.FOLDER;

    @Option(names = "--json", description = "Print the problems as a JSON array.")
    private boolean json;

    @Option(names = "--strict", description = "Fail on a warning too.")
    private boolean strict;

    @Override
    public Integer call() {
        CommandSettings settings = options.settings();
        Folder folder = Routes.require(directory);
        List<Problem> problems = new ArrayList<>(TestRunner.check(folder));
        CamelContext context = Application.configuredContext(settings);
        try {
            problems.addAll(new Checker(context).check(folder.routes()).problems());
        } finally {
            context.stop();
        }
        problems.sort(Problem.IN_FILE_ORDER);
        long errors = problems.stream().filter(Problem::isError).count();
        PrintWriter out = options.commandLine().getOut();
        if (json) {
            out.println(
                    new JsonArray(problems.stream().map(CheckCommand::toJson).toList()).toJson());
        } else {
            problems.forEach(problem -> out.println(Printable.message(problem.toString())));
            out.println(String.join(
                    ", ",
                    Operation.count(folder.routes().size(), "route file"),
                    Operation.count(errors, "error"),
                    Operation.count(problems.size() - errors, "warning")));
        }
        return errors > 0 || (strict && !problems.isEmpty()) ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    private static JsonObject toJson(Problem problem) {
        JsonObject object = new JsonObject();
        object.put("file", problem.position().file());
        object.put("line", problem.position().line());
        object.put("column", problem.position().column());
        object.put("severity", problem.severity().label());
        object.put("message", Printable.message(problem.message()));
        return object;
    }
}
