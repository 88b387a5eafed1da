package dev.warren.authoring.reload;

import dev.warren.authoring.model.Declaration;
import dev.warren.authoring.model.Digest;
import dev.warren.authoring.model.Project;
import dev.warren.authoring.source.InvalidFileException;
import dev.warren.authoring.source.Nodes;
import dev.warren.authoring.source.Position;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.spi.PropertyConfigurerGetter;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;

/** Refuses a change to what Camel takes once and never gives back, which would leave the old version in force. */
final class RestartCheck {

    /** The items that Camel writes into the context as a whole. */
    private static final Set<String> LASTING = Set.of("interceptSendToEndpoint", "restConfiguration");

    private RestartCheck() {}

    /** @throws InvalidFileException if the change needs a restart */
    static void check(CamelContext context, Project running, Project next, Project.Change change) {
        checkAutowiredBeans(context, running, next, change);
        Map<String, NodeTuple> gone = lasting(running, context);
        Map<String, NodeTuple> saved = lasting(next, context);
        gone.keySet().removeAll(saved.keySet());
        gone.values().stream().findFirst().ifPresent(old -> {
            String file = Position.of(old.getKeyNode()).file();
            Position place = saved.values().stream()
                    .filter(item -> Nodes.key(item).equals(Nodes.key(old)))
                    .map(item -> Position.of(item.getKeyNode()))
                    .filter(position -> position.file().equals(file))
                    .findFirst()
                    .orElse(Position.startOf(file));
            throw new InvalidFileException(place, "a change to '" + Nodes.key(old) + "' needs a restart");
        });
    }

    /** A project's lasting items, at the top of a file or in a route configuration, by what they say. */
    private static Map<String, NodeTuple> lasting(Project project, CamelContext context) {
        Map<String, NodeTuple> found = new LinkedHashMap<>();
        Stream<Node> configured = project.declarations().stream()
                .flatMap(declaration -> Nodes.value(declaration.item(), "routeConfiguration").stream());
        Stream.concat(project.files().stream().flatMap(file -> file.items().stream()), configured)
                .flatMap(item -> Nodes.entries(item).stream())
                .filter(entry -> LASTING.contains(Nodes.key(entry)))
                .forEach(entry -> found.put(
                        Digest.of(List.of(entry.getValueNode()), context).content(), entry));
        return found;
    }

    /** Camel gives a bean to a component by its type only once. */
    private static void checkAutowiredBeans(
            CamelContext context, Project running, Project next, Project.Change change) {
        for (Declaration old : running.declarations()) {
            if (old.kind() == Declaration.Kind.BEAN && change.declarations().contains(old.key())) {
                holderOf(context.getRegistry().lookupByName(old.name()), context)
                        .ifPresent(component -> {
                            Declaration saved = next.declarations().stream()
                                    .filter(declaration -> declaration.key().equals(old.key()))
                                    .findAny()
                                    .orElse(old);
                            throw new InvalidFileException(
                                    saved.item(),
                                    "a change to the bean '%s' needs a restart, since the component '%s' holds it"
                                            .formatted(old.name(), component));
                        });
            }
        }
    }

    private static Optional<String> holderOf(Object bean, CamelContext context) {
        return context.getComponentNames().stream()
                .filter(name -> autowired(context.hasComponent(name)).anyMatch(held -> held.equals(bean)))
                .findFirst();
    }

    private static Stream<Object> autowired(Component component) {
        return component.getComponentPropertyConfigurer() instanceof PropertyConfigurerGetter options
                ? Stream.ofNullable(options.getAutowiredNames())
                        .flatMap(Stream::of)
                        .map(option -> options.getOptionValue(component, option, true))
                        .filter(Objects::nonNull)
                : Stream.empty();
    }
}
