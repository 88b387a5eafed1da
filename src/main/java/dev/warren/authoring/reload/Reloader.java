package dev.warren.authoring.reload;

import dev.warren.authoring.check.Checker;
import dev.warren.authoring.check.Report;
import dev.warren.authoring.model.InstallException;
import dev.warren.authoring.model.Installer;
import dev.warren.authoring.model.Project;
import dev.warren.authoring.model.Reasons;
import dev.warren.authoring.model.RouteFile;
import dev.warren.authoring.source.Folder;
import dev.warren.authoring.source.InvalidFileException;
import dev.warren.authoring.source.Position;
import dev.warren.authoring.source.Problem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts a set of edits into effect as one transaction. One thread calls it; any may ask what is running. */
final class Reloader {

    private static final Logger LOG = LoggerFactory.getLogger(Reloader.class);

    private final CamelContext context;
    private final Inputs inputs;
    private final Checker checker;
    private final Installer installer;
    private volatile Report running = Report.EMPTY;

    /** Why edits did not take effect. If they got past the checks, the routes were restarted for nothing. */
    record Refusal(List<Problem> problems, boolean pastChecks) {

        static final Refusal NONE = new Refusal(List.of(), false);
    }

    Reloader(CamelContext context, Inputs inputs) {
        this.context = context;
        this.inputs = inputs;
        this.checker = new Checker(context);
        this.installer = new Installer(context);
    }

    Report running() {
        return running;
    }

    /** Adds the first routes, before the context starts. */
    void load(List<Folder.File> files) {
        Report report = checker.check(files).orThrow();
        try {
            installer.install(report.project().declarations(), report.project().files());
        } catch (InstallException e) {
            throw new InvalidFileException(List.of(e.problem()));
        }
        adopt(report);
    }

    Refusal apply(List<Edit> edits) {
        boolean pastChecks = false;
        Inputs.Reread settings = new Inputs.Reread(Set.of(), () -> {});
        Report next = running;
        try {
            List<RouteFile> saved = new ArrayList<>();
            if (edits.stream().anyMatch(Edit.Settings.class::isInstance)) {
                settings = inputs.rereadSettings(Reloader::needsRestart);
                saved.addAll(running.project().files());
            }
            List<String> deleted = names(edits, Edit.Deleted.class);
            saved.removeIf(file -> deleted.contains(file.name()));
            edits.stream().filter(Edit.Saved.class::isInstance).forEach(edit -> saved.add(((Edit.Saved) edit).file()));
            next = checker.check(running, running.project().with(saved, deleted, context))
                    .orThrow();
            Project.Change change = change(next.project(), names(edits, Edit.Saved.class));
            RestartCheck.check(context, running.project(), next.project(), change);
            pastChecks = true;
            if (!change.files().isEmpty() || !change.declarations().isEmpty()) {
                new Swap(context, installer, change).run(running, next, settings.undo());
            }
            adopt(next);
            announce(edits, change, settings.changed());
            return Refusal.NONE;
        } catch (Exception | LinkageError e) {
            settings.undo().run();
            LOG.debug("A reload failed", e);
            Problem unplaced = Problem.error(Position.startOf(edits.get(0).name()), Reasons.reason(e));
            return new Refusal(
                    e instanceof InvalidFileException invalid
                            ? invalid.problems()
                            : List.of(next.place(e).orElse(unplaced)),
                    pastChecks);
        }
    }

    /** A saved file whose routes are down starts again even if it says the same. */
    private Project.Change change(Project next, List<String> saved) {
        Project.Change change = running.project().changeTo(next);
        Set<String> files = new HashSet<>(change.files());
        saved.stream().filter(name -> installer.routeIds(name).isEmpty()).forEach(files::add);
        return new Project.Change(files, change.declarations());
    }

    private static List<String> names(List<Edit> edits, Class<? extends Edit> kind) {
        return edits.stream().filter(kind::isInstance).map(Edit::name).toList();
    }

    /** Camel and Warren read their own settings once, at the start. */
    private static boolean needsRestart(String key) {
        return key.startsWith("camel.") || key.startsWith("warren.");
    }

    private void adopt(Report next) {
        Set<String> told = running.problems().stream().map(Reloader::gist).collect(Collectors.toSet());
        next.problems().stream()
                .filter(warning -> !told.contains(gist(warning)))
                .forEach(warning -> LOG.warn("{}: {}", warning.position(), warning.message()));
        running = next;
    }

    private static String gist(Problem problem) {
        return problem.position().file() + problem.message();
    }

    private void announce(List<Edit> edits, Project.Change change, Set<String> changedKeys) {
        List<String> frozen =
                changedKeys.stream().filter(Reloader::needsRestart).sorted().toList();
        if (!frozen.isEmpty()) {
            LOG.warn("A change to {} needs a restart.", String.join(", ", frozen));
        }
        if (changedKeys.size() > frozen.size() && checker.hasJavaRoutes()) {
            LOG.warn("For Java routes, a change of properties needs a restart.");
        }
        List<String> started = change.files().stream()
                .sorted()
                .flatMap(file -> installer.routeIds(file).stream())
                .toList();
        LOG.info(
                "Reloaded {}{}",
                edits.stream()
                        .map(edit -> edit.name() + (edit instanceof Edit.Deleted ? " (deleted)" : ""))
                        .collect(Collectors.joining(", ")),
                started.isEmpty() ? "" : ": " + String.join(", ", started));
    }
}
