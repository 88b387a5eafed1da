package dev.warren.authoring;

import dev.warren.authoring.check.Checker;
import dev.warren.authoring.source.Folder;
import dev.warren.authoring.source.Problem;
import dev.warren.authoring.testing.Result;
import dev.warren.authoring.testing.TestRunner;
import dev.warren.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;

/** A routes folder, and the properties that go with it. */
record Workspace(Path root, Map<String, String> properties) {
    Workspace(Path root) {
        this(root, new ConcurrentHashMap<>());
    }

    /** A route on one line, whose steps are in YAML's flow style. */
    static String route(String id, String from, String steps) {
        return "- route: {id: %s, from: {uri: \"%s\", steps: [%s]}}\n".formatted(id, from, steps);
    }

    /** Saves as a careful editor does: to another name, and then by a rename. */
    Workspace save(String name, String text) {
        Unchecked.run(() -> {
            Path file = root.resolve(name);
            Files.createDirectories(file.getParent());
            Files.move(Files.writeString(file.resolveSibling(".saving"), text), file, StandardCopyOption.ATOMIC_MOVE);
        });
        return this;
    }

    Folder folder() {
        return Unchecked.get(() -> Folder.scan(root));
    }

    CamelContext context(Map<String, String> more) {
        CamelContext context = new DefaultCamelContext();
        Properties all = new Properties();
        all.putAll(properties);
        all.putAll(more);
        context.getPropertiesComponent().setOverrideProperties(all);
        return context;
    }

    /** The problems as {@code check} prints them, with file names from the folder on. */
    List<String> check() {
        CamelContext context = context(Map.of());
        try {
            return shown(new Checker(context).check(folder().routes()).problems());
        } finally {
            context.stop();
        }
    }

    List<String> shown(List<Problem> problems) {
        return problems.stream()
                .map(problem -> problem.toString().replace(root + "/", ""))
                .toList();
    }

    List<Result> test() {
        List<Result> results = new ArrayList<>();
        new TestRunner(folder(), this::context).run(results::add);
        return results;
    }

    static String to(String uri) {
        return "{to: \"" + uri + "\"}";
    }
}
