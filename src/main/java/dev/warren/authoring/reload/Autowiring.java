package dev.warren.authoring.reload;

import dev.warren.authoring.model.Declaration;
import dev.warren.authoring.model.Project;
import dev.warren.authoring.source.InvalidFileException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.spi.PropertyConfigurerGetter;

/** Guards the beans that Camel gave to a component by their type. It does so once, so the old bean would stay in use. */
final class Autowiring {

    private Autowiring() {}

    /** @throws InvalidFileException if the change would replace or remove such a bean */
    static void check(CamelContext context, Project running, Project next, Project.Change change) {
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
