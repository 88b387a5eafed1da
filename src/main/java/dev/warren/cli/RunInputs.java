package dev.warren.cli;

import dev.warren.authoring.reload.Inputs;
import dev.warren.authoring.source.Folder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.camel.util.function.ThrowingSupplier;

/** The files that {@code run} loads, and then follows. */
final class RunInputs implements Inputs {
    private final CommandSettings settings;
    private final ThrowingSupplier<Folder, IOException> routes;

    private RunInputs(CommandSettings settings, ThrowingSupplier<Folder, IOException> routes) {
        this.settings = settings;
        this.routes = routes;
    }

    /** A folder's route files, without those of the scenarios that run in Java. */
    static RunInputs ofFolder(CommandSettings settings, Path folder, Collection<Scenario> inJava) {
        Routes.require(folder);
        Predicate<Folder.File> isTwin =
                file -> inJava.stream().anyMatch(scenario -> file.path().equals(scenario.fileName()));
        return new RunInputs(settings, () -> {
            Folder all = Folder.scan(folder);
            return new Folder(all.routes().stream().filter(isTwin.negate()).toList(), all.directories());
        });
    }

    static RunInputs ofScenarios(CommandSettings settings, Collection<Scenario> scenarios) {
        return new RunInputs(settings, () -> {
            List<Folder.File> files = new ArrayList<>();
            for (Scenario scenario : scenarios) {
                files.add(Routes.fileOf(scenario, Routes.FOLDER));
            }
            return new Folder(files, List.of(Routes.FOLDER));
        });
    }

    @Override
    public Folder routes() throws IOException {
        return routes.get();
    }

    @Override
    public Folder settings() throws IOException {
        List<Folder.File> files = new ArrayList<>();
        for (Path path : settings.paths()) {
            Folder.File.at(path).ifPresent(files::add);
        }
        return new Folder(files, List.of(Path.of("")));
    }

    @Override
    public Reread rereadSettings(Predicate<String> frozen) {
        Map<String, String> before = settings.files();
        Runnable undo = () -> settings.setFiles(before);
        Map<String, String> read = settings.readFiles();
        Set<String> changed = new HashSet<>(before.keySet());
        changed.addAll(read.keySet());
        changed.removeIf(key -> Objects.equals(before.get(key), read.get(key)));
        changed.stream().filter(frozen).forEach(key -> read.compute(key, (same, value) -> before.get(key)));
        settings.setFiles(read);
        try {
            SettingType.check(settings);
        } catch (Failure e) {
            undo.run();
            throw e;
        }
        return new Reread(changed, undo);
    }
}
