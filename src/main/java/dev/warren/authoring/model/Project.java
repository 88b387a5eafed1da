package dev.warren.authoring.model;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;

/** The route files of a folder at one moment, and which of their parts use which. It never changes. */
public final class Project {

    public static final Project EMPTY = new Project(new TreeMap<>());

    private final NavigableMap<String, Entry> entries;
    private final Map<String, Shared> shared = new LinkedHashMap<>();

    private record Entry(RouteFile file, Digest routes, List<Shared> shared) {}

    private record Shared(Declaration declaration, Digest digest) {}

    /**
     * What must happen to get from one project to another.
     *
     * @param files the files whose routes stop, start or both
     * @param declarations the keys of the declarations that go, come or both
     */
    public record Change(Set<String> files, Set<String> declarations) {}

    private Project(NavigableMap<String, Entry> entries) {
        this.entries = entries;
        entries.values().stream()
                .flatMap(entry -> entry.shared.stream())
                .forEach(one -> shared.put(one.declaration.key(), one));
    }

    /** This project with some files saved and others removed. The saved ones take the context's properties. */
    public Project with(Collection<RouteFile> saved, Collection<String> removed, CamelContext context) {
        NavigableMap<String, Entry> next = new TreeMap<>(entries);
        removed.forEach(next::remove);
        for (RouteFile parsed : saved) {
            RouteFile file = file(parsed.name())
                    .map(before -> parsed.after(before, context))
                    .orElse(parsed);
            List<Shared> declared = file.declarations().stream()
                    .map(declaration -> new Shared(declaration, Digest.of(List.of(declaration.item()), context)))
                    .toList();
            next.put(file.name(), new Entry(file, Digest.of(file.items(), context), declared));
        }
        return new Project(next);
    }

    public List<RouteFile> files() {
        return entries.values().stream().map(Entry::file).toList();
    }

    public List<RouteFile> files(Set<String> names) {
        return files().stream().filter(file -> names.contains(file.name())).toList();
    }

    public Optional<RouteFile> file(String name) {
        return Optional.ofNullable(entries.get(name)).map(Entry::file);
    }

    /** The declarations in force: of two with one name, the later. */
    public List<Declaration> declarations() {
        return shared.values().stream().map(Shared::declaration).toList();
    }

    /** The declarations that these files make or may use, directly or through others. */
    public List<Declaration> declarationsFor(Collection<RouteFile> files) {
        Map<String, Shared> left = new LinkedHashMap<>(shared);
        Deque<Digest> users = new ArrayDeque<>();
        for (RouteFile file : files) {
            Entry entry = Objects.requireNonNull(entries.get(file.name()));
            users.add(entry.routes);
            for (Shared own : entry.shared) {
                left.remove(own.declaration.key());
                users.add(own.digest);
            }
        }
        while (!users.isEmpty()) {
            Digest user = users.remove();
            left.values().removeIf(one -> user.mayUse(one.declaration) && users.add(one.digest));
        }
        return declarations().stream()
                .filter(declaration -> !left.containsKey(declaration.key()))
                .toList();
    }

    /** What differs in the next project, and with it whatever uses a declaration that differs. */
    public Change changeTo(Project next) {
        Map<String, Declaration> stale = new LinkedHashMap<>();
        for (Project side : List.of(this, next)) {
            side.shared.forEach((key, one) -> {
                if (!content(key).equals(next.content(key))) {
                    stale.put(key, one.declaration);
                }
            });
        }
        Deque<Declaration> used = new ArrayDeque<>(stale.values());
        while (!used.isEmpty()) {
            Declaration changed = used.remove();
            next.shared.forEach((key, user) -> {
                if (!changed.name().isEmpty()
                        && user.digest.mayUse(changed)
                        && stale.putIfAbsent(key, user.declaration) == null) {
                    used.add(user.declaration);
                }
            });
        }
        Set<String> files = entries.keySet().stream()
                .filter(name -> !next.entries.containsKey(name))
                .collect(Collectors.toSet());
        next.entries.forEach((name, entry) -> {
            Entry before = entries.get(name);
            if (before == null
                    || !before.routes.content().equals(entry.routes.content())
                    || stale.values().stream().anyMatch(entry.routes::mayUse)) {
                files.add(name);
            }
        });
        return new Change(files, stale.keySet());
    }

    private String content(String key) {
        Shared one = shared.get(key);
        return one == null ? "" : one.digest.content();
    }
}
