package dev.warren.authoring.reload;

import dev.warren.authoring.reload.Reloader.Refusal;
import dev.warren.authoring.source.FileNames;
import dev.warren.authoring.source.Position;
import dev.warren.authoring.source.Problem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The edits that are not in effect, and why. An edit that the checks refuse is tried again with each later one, so
 * files that only work together can be saved in any order. One thread submits; any may read the errors.
 */
final class PendingEdits {

    private static final Logger LOG = LoggerFactory.getLogger(PendingEdits.class);

    private final Reloader reloader;
    private final Map<String, Edit> pending = new TreeMap<>();
    /** For a deleted file, the new files that came with its deletion and do not run yet. It may have become one. */
    private final Map<String, Set<String>> heirs = new TreeMap<>();

    private final Map<String, List<Problem>> errors = new ConcurrentSkipListMap<>();

    PendingEdits(Reloader reloader) {
        this.reloader = reloader;
    }

    Map<String, List<Problem>> errors() {
        // TreeMap's copy constructor trusts the size of a sorted map, which a reload may change meanwhile.
        Map<String, List<Problem>> copy = new TreeMap<>();
        errors.forEach(copy::put);
        return copy;
    }

    void submit(List<Edit> edits) {
        noteHeirs(edits);
        for (Edit edit : edits) {
            pending.remove(edit.name());
            errors.remove(edit.name());
            if (edit instanceof Edit.Unreadable unreadable) {
                refuse(edit, unreadable.problems());
            } else if (edit instanceof Edit.Emptied) {
                String advice = "the file is empty; to do without it, delete it or leave a comment in it";
                refuse(edit, List.of(Problem.error(Position.startOf(edit.name()), advice)));
            } else {
                pending.put(edit.name(), edit);
            }
        }
        Map<Edit, List<Problem>> refused = new LinkedHashMap<>();
        int before;
        do {
            before = pending.size();
            heirs.values().forEach(names -> names.removeIf(this::runs));
            heirs.values().removeIf(Set::isEmpty);
            applyWhatWorks(
                    pending.values().stream()
                            .filter(edit -> !heirs.containsKey(edit.name()))
                            .toList(),
                    refused);
        } while (pending.size() < before && !pending.isEmpty());
        refused.forEach(this::refuse);
    }

    private void noteHeirs(List<Edit> edits) {
        List<String> added = edits.stream()
                .filter(edit -> !(edit instanceof Edit.Deleted || edit instanceof Edit.Settings))
                .map(Edit::name)
                .filter(name -> FileNames.isYaml(name) && !runs(name))
                .toList();
        for (Edit edit : edits) {
            heirs.remove(edit.name());
            if (edit instanceof Edit.Deleted) {
                heirs.values().stream()
                        .filter(names -> names.remove(edit.name()))
                        .forEach(names -> names.addAll(added));
                heirs.put(edit.name(), new HashSet<>(added));
            }
        }
    }

    private boolean runs(String file) {
        return reloader.running().project().file(file).isPresent();
    }

    /** These edits, and the deletions that wait for no others. */
    private List<Edit> withDeletions(List<Edit> edits) {
        Set<String> names = edits.stream().map(Edit::name).collect(Collectors.toSet());
        List<Edit> all = new ArrayList<>(edits);
        heirs.forEach((deleted, awaited) -> {
            if (pending.containsKey(deleted) && names.containsAll(awaited)) {
                all.add(new Edit.Deleted(deleted));
            }
        });
        return all;
    }

    /** Tries the edits together, then without those that are to blame, and if none is, each alone. */
    private void applyWhatWorks(List<Edit> edits, Map<Edit, List<Problem>> refused) {
        if (edits.isEmpty()) {
            return;
        }
        List<Edit> tried = withDeletions(edits);
        Refusal refusal = reloader.apply(tried);
        if (tried.size() > edits.size()
                && !refusal.problems().isEmpty()
                && edits.stream().map(Edit::name).noneMatch(blamed(refusal)::contains)) {
            // Something still needs a deleted file, which is no reason to keep a new one out.
            tried = edits;
            refusal = reloader.apply(tried);
        }
        if (refusal.problems().isEmpty()) {
            for (Edit edit : tried) {
                pending.remove(edit.name());
                errors.remove(edit.name());
                refused.remove(edit);
            }
            return;
        }
        Set<String> blamed = blamed(refusal);
        if (edits.size() == 1) {
            refused.put(edits.get(0), refusal.problems());
            if (refusal.pastChecks()) {
                // Trying again would restart the file's routes at each save of another.
                pending.remove(edits.get(0).name());
            }
            return;
        }
        List<Edit> others =
                edits.stream().filter(edit -> !blamed.contains(edit.name())).toList();
        boolean someBlamed = others.size() < edits.size();
        if (someBlamed) {
            applyWhatWorks(others, refused);
        }
        edits.stream()
                .filter(edit -> !someBlamed || blamed.contains(edit.name()))
                .forEach(edit -> applyWhatWorks(List.of(edit), refused));
    }

    private static Set<String> blamed(Refusal refusal) {
        return refusal.problems().stream()
                .map(problem -> problem.position().file())
                .collect(Collectors.toSet());
    }

    private void refuse(Edit edit, List<Problem> problems) {
        if (!problems.equals(errors.put(edit.name(), problems))) {
            problems.forEach(problem -> LOG.error("{}: {}", problem.position(), problem.message()));
            LOG.warn("Did not reload {}; the old routes run on.", edit.name());
        }
    }
}
