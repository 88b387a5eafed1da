package dev.warren.authoring.check;

import dev.warren.authoring.model.Address;
import dev.warren.authoring.model.Declaration;
import dev.warren.authoring.model.Reasons;
import dev.warren.authoring.source.Nodes;
import dev.warren.authoring.source.Position;
import dev.warren.authoring.source.Problem;
import dev.warren.authoring.source.Spelling;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.snakeyaml.engine.v2.nodes.Node;

/** Checks beans by their classes, without making them. */
final class BeanCheck {

    private final CamelContext context;
    private final Beans beans;

    BeanCheck(CamelContext context, Beans beans) {
        this.context = context;
        this.beans = beans;
    }

    static String missing(String name, Beans beans) {
        return "there is no bean '" + name + "'" + Spelling.hint(name, beans.names());
    }

    /** Makes a bean known, and says what is wrong with it. */
    Optional<Problem> declare(Declaration declaration) {
        Node bean = Nodes.items(Nodes.children(declaration.item()).get(0)).get(0);
        beans.add(declaration.name(), Object.class);
        Optional<Node> type = Nodes.value(bean, "type");
        if (declaration.name().isEmpty() || type.isEmpty()) {
            return Optional.of(Problem.error(bean, "a bean needs a 'name' and a 'type'"));
        }
        String written = Nodes.text(type.get()).replaceFirst("^#class:", "");
        String className = written.replaceFirst("[(#].*", "");
        if (className.contains("{{") || className.isEmpty()) {
            return Optional.empty();
        }
        Class<?> found = context.getClassResolver().resolveClass(className);
        if (found == null) {
            return Optional.of(Problem.error(type.get(), Reasons.missingClass(className)));
        }
        boolean madeByOther = written.contains("#")
                || Stream.of("factoryMethod", "builderClass", "script")
                        .anyMatch(key -> Nodes.value(bean, key).isPresent());
        beans.add(declaration.name(), madeByOther ? Object.class : found);
        return Optional.empty();
    }

    /** Checks a {@code bean:} endpoint. */
    Optional<Problem> check(EndpointSite site) {
        String name = site.address().path();
        if (!site.address().is("bean") || Address.isDynamic(name) || name.contains(":")) {
            return Optional.empty();
        }
        if (beans.classOf(name).isEmpty()) {
            return name.contains(".")
                    ? Optional.empty()
                    : Optional.of(Problem.error(site.position(), missing(name, beans)));
        }
        return checkMethod(name, site.address().option("method"), site.position("method"));
    }

    Optional<Problem> checkMethod(String bean, String call, Position position) {
        String method = call.replaceFirst("(?s)[^\\p{javaJavaIdentifierPart}].*", "");
        Class<?> type = beans.classOf(bean).orElse(Object.class);
        List<String> methods = Stream.of(type.getMethods()).map(Method::getName).toList();
        boolean found =
                methods.stream().anyMatch(name -> name.equals(method) || name.matches("(?i)(get|is)\\Q" + method));
        if (found || method.isEmpty() || Address.isDynamic(call) || type == Object.class) {
            return Optional.empty();
        }
        return Optional.of(Problem.error(
                position,
                "the bean '%s' has no method '%s'%s".formatted(bean, method, Spelling.hint(method, methods))));
    }
}
