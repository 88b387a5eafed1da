package dev.warren.authoring.reload;

import dev.warren.authoring.reload.Reloader.Refusal;
import dev.warren.authoring.source.Position;
import dev.warren.authoring.source.Problem;
import java.util.ArrayList;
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
    private final Map<String, List<Problem>> errors = new ConcurrentSkipListMap<>();

    PendingEdits(Reloader reloader) {
        this.reloader = reloader;
    }

    Map<String, List<Problem>> errors() {
        return new TreeMap<>(errors);
    }

    void submit(List<Edit> edits) {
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
            applyWhatWorks(new ArrayList<>(pending.values()), refused);
        } while (pending.size() < before && !pending.isEmpty());
        refused.forEach(this::refuse);
    }

    /** Tries the edits together, then without those that are to blame, and if none is, each alone. */
    private void applyWhatWorks(List<Edit> edits, Map<Edit, List<Problem>> refused) {
        if (edits.isEmpty()) {
            return;
        }
        Refusal refusal = reloader.apply(edits);
        if (refusal.problems().isEmpty()) {
            for (Edit edit : edits) {
                pending.remove(edit.name());
                errors.remove(edit.name());
                refused.remove(edit);
            }
            return;
        }
        Set<String> blamed = refusal.problems().stream()
                .map(problem -> problem.position().file())
                .collect(Collectors.toSet());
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

    private void refuse(Edit edit, List<Problem> problems) {
        if (!problems.equals(errors.put(edit.name(), problems))) {
            problems.forEach(problem -> LOG.error("{}: {}", problem.position(), problem.message()));
            LOG.warn("Did not reload {}; the old routes run on.", edit.name());
        }
    }
}
