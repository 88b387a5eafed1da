package dev.warren.authoring.check;

import dev.warren.authoring.model.InstallException;
import dev.warren.authoring.model.Project;
import dev.warren.authoring.model.Reasons;
import dev.warren.authoring.source.InvalidFileException;
import dev.warren.authoring.source.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A project that has been checked.
 *
 * @param outlines the routes of each file that could be read
 * @param problems in the order of files and lines
 */
public record Report(Project project, Map<String, List<Outline>> outlines, List<Problem> problems) {

    public static final Report EMPTY = new Report(Project.EMPTY, Map.of(), List.of());

    public List<Problem> errors() {
        return problems.stream().filter(Problem::isError).toList();
    }

    /**
     * This report, if its project may run.
     *
     * @throws InvalidFileException if there are errors
     */
    public Report orThrow() {
        if (!errors().isEmpty()) {
            throw new InvalidFileException(errors());
        }
        return this;
    }

    public List<Outline> routes() {
        return outlines.values().stream().flatMap(List::stream).toList();
    }

    /** Places a failure to start this project's routes, such as the broker's refusal, unless it is none of theirs. */
    public Optional<Problem> place(Throwable failure) {
        String reason = Reasons.reason(failure);
        Optional<String> id = Reasons.routeId(failure);
        Optional<Problem> unplaced = Reasons.causes(failure, InstallException.class).stream()
                .findFirst()
                .map(InstallException::problem);
        // Camel does not say whose consumer failed at a context's start, but the broker names what it refused.
        return routes().stream()
                .filter(route -> id.isPresent()
                        ? route.id().equals(id.get())
                        : unplaced.isEmpty()
                                && route.from().isRabbit()
                                && route.from().isNamedIn(reason))
                .findFirst()
                .map(route -> Problem.error(
                        route.sites().stream()
                                .filter(site -> site.isNamedIn(reason))
                                .findFirst()
                                .orElse(route.from())
                                .position(),
                        "route '" + route.id() + "' cannot start: " + reason))
                .or(() -> unplaced);
    }
}
