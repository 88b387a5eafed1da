package dev.warren.cli;

import dev.warren.authoring.reload.LiveRoutes;
import dev.warren.authoring.source.Problem;
import dev.warren.console.RouteFiles;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Tells the console of the files that are being reloaded. */
record LiveFiles(LiveRoutes routes) implements RouteFiles {

    @Override
    public Optional<Source> sourceOf(String routeId) {
        return routes.sourceOf(routeId).map(source -> new Source(source.name(), source.text()));
    }

    @Override
    public Map<String, List<String>> errors() {
        Map<String, List<String>> errors = new TreeMap<>();
        routes.errors()
                .forEach((file, problems) -> errors.put(
                        file,
                        problems.stream()
                                .map(Problem::toString)
                                .map(Printable::message)
                                .toList()));
        return errors;
    }
}
