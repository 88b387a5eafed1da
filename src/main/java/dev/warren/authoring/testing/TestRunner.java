package dev.warren.authoring.testing;

import static dev.warren.authoring.source.FileNames.stem;

import dev.warren.authoring.check.Checker;
import dev.warren.authoring.check.Outline;
import dev.warren.authoring.check.Report;
import dev.warren.authoring.model.Installer;
import dev.warren.authoring.model.Reasons;
import dev.warren.authoring.model.RouteFile;
import dev.warren.authoring.source.Folder;
import dev.warren.authoring.source.InvalidFileException;
import dev.warren.authoring.source.Position;
import dev.warren.authoring.source.Problem;
import dev.warren.authoring.testing.Result.Outcome;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.camel.CamelContext;
import org.snakeyaml.engine.v2.nodes.Node;

/** Runs the YAML tests of a folder, each in a context of its own. */
public final class TestRunner {

    private final Folder folder;
    private final Function<Map<String, String>, CamelContext> contexts;
    private final Map<Map<String, String>, Report> checked = new HashMap<>();

    /** @param contexts makes a configured context with no routes, in which the given properties override all others */
    public TestRunner(Folder folder, Function<Map<String, String>, CamelContext> contexts) {
        this.folder = folder;
        this.contexts = contexts;
    }

    /** What can be told to be wrong with a folder's tests without running them. */
    public static List<Problem> check(Folder folder) {
        List<Problem> problems = new ArrayList<>();
        for (Folder.File file : folder.tests()) {
            try {
                TestReader.split(file.get()).forEach(TestReader::read);
            } catch (InvalidFileException e) {
                problems.addAll(e.problems());
            }
        }
        return problems;
    }

    public void run(Consumer<Result> listener) {
        for (Folder.File file : folder.tests()) {
            try {
                TestReader.split(file.get()).forEach(test -> listener.accept(run(file.name(), test)));
            } catch (InvalidFileException e) {
                listener.accept(new Result(file.name(), "the whole file", Outcome.ERROR, lines(e), Duration.ZERO));
            }
        }
    }

    private Result run(String file, Node node) {
        long start = System.nanoTime();
        List<String> details;
        Outcome outcome = Outcome.ERROR;
        try {
            details = run(file, TestReader.read(node));
            outcome = details.isEmpty() ? Outcome.PASSED : Outcome.FAILED;
        } catch (InvalidFileException e) {
            details = lines(e);
        }
        return new Result(file, TestReader.name(node), outcome, details, Duration.ofNanos(System.nanoTime() - start));
    }

    private List<String> run(String file, TestCase test) {
        Report report = Report.EMPTY;
        CamelContext context = contextFor(test);
        try {
            report = checked.computeIfAbsent(test.properties(), unused -> new Checker(context).check(folder.routes()))
                    .orThrow();
            Set<String> names = filesUnderTest(file, report);
            List<RouteFile> files = report.project().files(names);
            new Installer(context).install(report.project().declarationsFor(files), files);
            List<Outline> routes = report.routes().stream()
                    .filter(route -> names.contains(route.file()))
                    .toList();
            return new TestRun(context, routes, test).run();
        } catch (InvalidFileException e) {
            throw e;
        } catch (Exception e) {
            throw new InvalidFileException(
                    List.of(report.place(e).orElse(Problem.error(Position.of(test.node()), Reasons.reason(e)))));
        } finally {
            context.stop();
        }
    }

    private CamelContext contextFor(TestCase test) {
        try {
            return contexts.apply(test.properties());
        } catch (RuntimeException e) {
            throw new InvalidFileException(test.node(), Reasons.reason(e));
        }
    }

    /** The file with the test file's name and those that it reaches by {@code direct:}; if it has no such twin, all. */
    private static Set<String> filesUnderTest(String testFile, Report report) {
        Set<String> names = new TreeSet<>(report.outlines().keySet());
        if (names.stream().anyMatch(name -> stem(name).equals(stem(testFile)))) {
            names.removeIf(name -> !stem(name).equals(stem(testFile)));
        }
        Deque<String> unfollowed = new ArrayDeque<>(names);
        while (!unfollowed.isEmpty()) {
            for (Outline caller : report.outlines().getOrDefault(unfollowed.remove(), List.of())) {
                report.routes().stream()
                        .filter(callee -> caller.mayCall(callee) && names.add(callee.file()))
                        .forEach(callee -> unfollowed.add(callee.file()));
            }
        }
        return names;
    }

    private static List<String> lines(InvalidFileException e) {
        return e.problems().stream().map(Problem::toString).toList();
    }
}
