package dev.warren.authoring.check;

import dev.warren.authoring.model.Declaration;
import dev.warren.authoring.model.InstallException;
import dev.warren.authoring.model.Installer;
import dev.warren.authoring.model.Reasons;
import dev.warren.authoring.model.RouteFile;
import dev.warren.authoring.source.InvalidFileException;
import dev.warren.authoring.source.Nodes;
import dev.warren.authoring.source.Position;
import dev.warren.authoring.source.Problem;
import dev.warren.authoring.source.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.dsl.yaml.deserializers.OutputAwareFromDefinition;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.RouteConfigurationDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.TemplatedRouteDefinition;
import org.apache.camel.support.LocalBeanRegistry;
import org.apache.camel.support.PatternHelper;
import org.apache.camel.util.StringHelper;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/** Checks files one at a time, by building their routes on a {@link Workbench}. */
final class FileCheck implements AutoCloseable {

    private final CamelContext real;
    private final Collection<Problem> problems;
    private final IdentityHashMap<Object, Node> origins = new IdentityHashMap<>();
    private final Beans beans;
    private final Workbench workbench;
    private final Installer installer;
    private final BeanCheck beanCheck;
    private final EndpointCheck endpointCheck;
    private final StepCheck stepCheck;

    FileCheck(CamelContext real, Beans beans, Collection<Problem> problems) {
        this.real = real;
        this.problems = problems;
        this.beans = beans;
        workbench = new Workbench(real, beans);
        installer = new Installer(workbench, this::remember);
        beanCheck = new BeanCheck(real, beans);
        endpointCheck = new EndpointCheck(real, workbench, beans);
        stepCheck = new StepCheck(real, workbench, beans, beanCheck);
    }

    private void remember(Object definition, Node node) {
        origins.putIfAbsent(
                definition instanceof OutputAwareFromDefinition from ? from.getDelegate() : definition, node);
    }

    void declare(Declaration declaration) {
        problems.addAll(Placeholders.check(declaration.item(), real));
        try {
            if (declaration.kind() == Declaration.Kind.BEAN) {
                installer.read(declaration.item());
                beanCheck.declare(declaration).ifPresent(problems::add);
            } else {
                installer.declare(List.of(declaration));
            }
        } catch (InstallException e) {
            explain(e, List.of(declaration.item()));
        }
    }

    /** The file's routes, or nothing if they cannot all be made out. */
    Optional<List<Outline>> check(RouteFile file) {
        List<Problem> unfilled = file.items().stream()
                .flatMap(item -> Placeholders.check(item, real).stream())
                .toList();
        // A precondition may leave out the route that lacks a property; if it does not, building that route fails.
        boolean conditional = file.source().text().contains("precondition");
        try {
            if (!unfilled.isEmpty() && !conditional) {
                problems.addAll(unfilled);
                file.items().forEach(this::read);
                return Optional.empty();
            }
            installer.add(file);
            List<Outline> routes = new ArrayList<>();
            for (String id : installer.routeIds(file.name())) {
                RouteDefinition route = workbench.getRouteDefinition(id);
                if (route != null) {
                    check(route, file).ifPresent(routes::add);
                }
            }
            return Optional.of(routes);
        } catch (InstallException e) {
            explain(e, file.items());
        } catch (InvalidFileException e) {
            problems.addAll(e.problems());
        } finally {
            workbench.getRouteDefinitions().clear();
        }
        return Optional.empty();
    }

    private Optional<Outline> check(RouteDefinition route, RouteFile file) {
        boolean templated = Boolean.TRUE.equals(route.isTemplate());
        Node home = home(route, file);
        Function<Object, Node> origin = definition -> templated ? home : origins.getOrDefault(definition, home);
        if (route.getInput() == null) {
            throw new InvalidFileException(home, "this route has no 'from'");
        }
        List<Problem> found = stepCheck.check(route, origin);
        if (workbench.getRouteDefinition(route.getId()) == null) {
            return Optional.empty();
        }
        workbench.getPropertiesComponent().setLocalProperties(templated ? parametersOf(route) : new Properties());
        try {
            Outline outline = new Outliner(workbench, origin).outline(route, file.name());
            problems.addAll(found);
            checkConfigurations(route, home);
            for (EndpointSite site : outline.sites()) {
                problems.addAll(endpointCheck.check(site));
                if (!templated) {
                    beanCheck.check(site).ifPresent(problems::add);
                }
            }
            return Optional.of(outline);
        } finally {
            workbench.getPropertiesComponent().setLocalProperties(null);
        }
    }

    /** Camel runs a route without the configuration that it names, and so without its handlers, if there is none. */
    private void checkConfigurations(RouteDefinition route, Node home) {
        Node written = Nodes.value(home, "routeConfigurationId").orElse(null);
        if (written == null) {
            return;
        }
        List<String> known = Stream.of(workbench, (ModelCamelContext) real)
                .flatMap(context -> context.getRouteConfigurationDefinitions().stream())
                .map(RouteConfigurationDefinition::getId)
                .filter(Objects::nonNull)
                .toList();
        String names = workbench.resolvePropertyPlaceholders(String.valueOf(route.getRouteConfigurationId()));
        Stream.of(names.split(","))
                .filter(name ->
                        !name.equals("*") && known.stream().noneMatch(id -> PatternHelper.matchPattern(id, name)))
                .forEach(name -> problems.add(Problem.warning(
                        Position.of(written),
                        "there is no route configuration '" + name + "'" + Spelling.hint(name, known))));
    }

    /** A templated route's parameters, and its own beans, which it names as it does parameters. */
    private Properties parametersOf(RouteDefinition route) {
        Properties parameters = new Properties();
        if (route.getRouteTemplateContext().getLocalBeanRepository() instanceof LocalBeanRegistry own) {
            for (String name : own.keys()) {
                parameters.put(name, name);
                beans.add(name, beans.classOf(name).orElse(Object.class));
            }
        }
        parameters.putAll(route.getTemplateParameters());
        return parameters;
    }

    /** The node that stands for a route as a whole. */
    private Node home(RouteDefinition route, RouteFile file) {
        Node written = origins.getOrDefault(route, origins.get(route.getInput()));
        if (written != null && !Boolean.TRUE.equals(route.isTemplate())) {
            return written;
        }
        return origins.entrySet().stream()
                .filter(entry -> entry.getKey() instanceof TemplatedRouteDefinition templated
                        && route.getId().equals(templated.getRouteId()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElseGet(() -> origins.getOrDefault(
                        route.getRestDefinition(), file.items().get(0)));
    }

    /** Whether Camel can read an item. If not, this says why. */
    private boolean read(Node item) {
        try {
            installer.read(item);
            return true;
        } catch (InstallException e) {
            List<Problem> mistakes = Schema.explain(item);
            problems.addAll(mistakes.isEmpty() ? List.of(e.problem()) : mistakes);
            return false;
        }
    }

    private void explain(InstallException failure, List<Node> items) {
        if (items.stream().filter(item -> !read(item)).toList().isEmpty()) {
            String reason = Reasons.reason(failure);
            Position position = failure.problem().position();
            for (Node item : items) {
                Node quoted = Nodes.quotedIn(reason, item);
                if (quoted instanceof ScalarNode
                        || Nodes.entry(item, StringHelper.before(reason, " ", ""))
                                .isPresent()) {
                    position = Position.of(quoted);
                }
            }
            problems.add(Problem.error(position, Placeholders.explain(reason, real)));
        }
    }

    @Override
    public void close() {
        workbench.stop();
    }
}
