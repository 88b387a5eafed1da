package dev.warren.authoring.check;

import dev.warren.authoring.model.Address;
import dev.warren.authoring.model.Declaration;
import dev.warren.authoring.model.Project;
import dev.warren.authoring.model.RouteFile;
import dev.warren.authoring.source.InvalidFileException;
import dev.warren.authoring.source.Position;
import dev.warren.authoring.source.Problem;
import dev.warren.authoring.source.Source;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.RouteDefinition;

/** The checks that {@code check}, {@code test}, {@code run} and a reload all make. They start and connect nothing. */
public final class Checker {

    private final CamelContext context;
    private final Set<String> javaRouteIds = new HashSet<>();
    private final Set<String> javaTargets = new HashSet<>();

    /** @param context gives the properties and beans, and the Java routes, which it must have by now */
    public Checker(CamelContext context) {
        this.context = context;
        for (RouteDefinition route : ((ModelCamelContext) context).getRouteDefinitions()) {
            javaRouteIds.add(route.getId());
            Address from = Address.parse(context.resolvePropertyPlaceholders(route.getEndpointUrl()));
            if (from.is("direct")) {
                javaTargets.add(from.path());
            }
        }
    }

    public boolean hasJavaRoutes() {
        return !javaRouteIds.isEmpty();
    }

    /** Reads and checks a whole set of files. */
    public Report check(Collection<? extends Supplier<Source>> sources) {
        List<RouteFile> files = new ArrayList<>();
        Set<Problem> problems = new LinkedHashSet<>();
        for (Supplier<Source> source : sources) {
            try {
                files.add(RouteFile.parse(source.get()));
            } catch (InvalidFileException e) {
                problems.addAll(e.problems());
            }
        }
        return check(Report.EMPTY, Project.EMPTY.with(files, List.of(), context), problems);
    }

    /** Checks what differs from a project that had no error, and then how all files fit together. */
    public Report check(Report before, Project project) {
        return check(before, project, new LinkedHashSet<>());
    }

    private Report check(Report before, Project project, Set<Problem> problems) {
        boolean allRead = problems.isEmpty();
        Set<String> affected = before.project().changeTo(project).files();
        Map<String, List<Outline>> outlines = new TreeMap<>();
        List<RouteFile> due = new ArrayList<>();
        for (RouteFile file : project.files()) {
            Source checked =
                    before.project().file(file.name()).map(RouteFile::source).orElse(null);
            if (affected.contains(file.name()) || !file.source().equals(checked)) {
                due.add(file);
            } else {
                outlines.put(file.name(), before.outlines().getOrDefault(file.name(), List.of()));
            }
        }
        if (!due.isEmpty()) {
            try (FileCheck check = new FileCheck(context, new Beans(context, beanNames(before.project())), problems)) {
                project.declarationsFor(due).forEach(check::declare);
                due.forEach(file -> check.check(file).ifPresent(routes -> outlines.put(file.name(), routes)));
            }
        }
        checkNames(project, problems);
        List<Outline> routes = outlines.values().stream().flatMap(List::stream).toList();
        checkTogether(routes, allRead && outlines.size() == project.files().size(), problems);
        return new Report(
                project,
                outlines,
                problems.stream().sorted(Problem.IN_FILE_ORDER).toList());
    }

    private void checkTogether(List<Outline> routes, boolean whole, Set<Problem> problems) {
        Bindings bindings = new Bindings(routes);
        FlowCheck flow = new FlowCheck(routes, problems);
        flow.checkIds(javaRouteIds);
        flow.checkDeliveries(bindings);
        if (whole) {
            flow.checkDirectTargets(javaTargets);
        }
        TopologyCheck topology = new TopologyCheck(routes, bindings, problems);
        routes.forEach(route -> topology.check(route, whole && !hasJavaRoutes()));
    }

    private static void checkNames(Project project, Set<Problem> problems) {
        Map<String, Position> seen = new HashMap<>();
        project.files().stream().flatMap(file -> file.declarations().stream()).forEach(declaration -> {
            Position here = Position.of(declaration.item());
            Position earlier = seen.put(declaration.key(), here);
            if (earlier != null) {
                problems.add(Problem.warning(here, "this '" + declaration.name() + "' replaces the one at " + earlier));
            }
        });
    }

    private static Set<String> beanNames(Project project) {
        return project.declarations().stream()
                .filter(declaration -> declaration.kind() == Declaration.Kind.BEAN)
                .map(Declaration::name)
                .collect(Collectors.toSet());
    }
}
