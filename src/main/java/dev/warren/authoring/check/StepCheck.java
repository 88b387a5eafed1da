package dev.warren.authoring.check;

import dev.warren.authoring.model.Reasons;
import dev.warren.authoring.source.Nodes;
import dev.warren.authoring.source.Position;
import dev.warren.authoring.source.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.NoSuchBeanException;
import org.apache.camel.NoSuchLanguageException;
import org.apache.camel.Route;
import org.apache.camel.impl.engine.DefaultRoute;
import org.apache.camel.model.BeanDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.errorhandler.NoErrorHandlerDefinition;
import org.apache.camel.reifier.ProcessorReifier;
import org.snakeyaml.engine.v2.nodes.Node;

/** Has Camel build a route, which tries its expressions, beans, classes and data formats. */
final class StepCheck {

    private static final Pattern NO_DATA_FORMAT = Pattern.compile("Data format '(.*?)' could not be created");

    private final CamelContext real;
    private final Workbench workbench;
    private final Beans beans;
    private final BeanCheck beanCheck;

    StepCheck(CamelContext real, Workbench workbench, Beans beans, BeanCheck beanCheck) {
        this.real = real;
        this.workbench = workbench;
        this.beans = beans;
        this.beanCheck = beanCheck;
    }

    /** Camel stops at the first step that it cannot build and does not say where that is, so each is tried alone. */
    List<Problem> check(RouteDefinition route, Function<Object, Node> origins) {
        int withheld = beans.withheld();
        Optional<Throwable> failure = workbench.attempt(() -> workbench.startRouteDefinitions(List.of(route)));
        List<Problem> problems = new ArrayList<>();
        if ((failure.isPresent() || beans.withheld() > withheld) && !Boolean.TRUE.equals(route.isTemplate())) {
            Route parent = new DefaultRoute(
                    workbench, route, route.getId(), null, null, workbench.getEndpoint("direct:in"), null);
            parent.setErrorHandlerFactory(new NoErrorHandlerDefinition());
            route.getOutputs().forEach(step -> check(parent, step, origins, problems));
        }
        if (problems.isEmpty()) {
            failure.ifPresent(cause -> problems.add(explain(cause, origins.apply(route))));
        }
        return problems;
    }

    private void check(
            Route route, ProcessorDefinition<?> step, Function<Object, Node> origins, List<Problem> problems) {
        if ("true".equals(step.getDisabled())) {
            return;
        }
        int before = problems.size();
        Node node = origins.apply(step);
        step.getOutputs().forEach(inner -> check(route, inner, origins, problems));
        if (step instanceof BeanDefinition bean && bean.getRef() != null && bean.getMethod() != null) {
            Position method = Position.of(Nodes.value(node, "method").orElse(node));
            beanCheck.checkMethod(bean.getRef(), bean.getMethod(), method).ifPresent(problems::add);
        }
        if (problems.size() == before) {
            workbench
                    .attempt(() -> {
                        step.preCreateProcessor();
                        ProcessorReifier.reifier(route, step).createProcessor();
                    })
                    .ifPresent(failure -> problems.add(explain(failure, node)));
        }
    }

    private Problem explain(Throwable failure, Node node) {
        String reason = Reasons.reason(failure);
        if (reason.equals("Unsupported definition: null")) {
            return Problem.error(node, "this step lacks its expression, such as 'simple', or its data format");
        }
        Matcher format = NO_DATA_FORMAT.matcher(reason);
        if (format.find()) {
            return Problem.error(node, new Catalog().missingDataFormat(format.group(1)));
        }
        String message = Reasons.causes(failure, NoSuchLanguageException.class).stream()
                .map(missing -> new Catalog().missingLanguage(missing.getLanguage()))
                .findFirst()
                .or(() -> Reasons.causes(failure, NoSuchBeanException.class).stream()
                        .filter(missing -> missing.getName() != null)
                        .map(missing -> BeanCheck.missing(missing.getName(), beans))
                        .findFirst())
                .orElseGet(() -> Placeholders.explain(reason, real));
        return Problem.error(Nodes.quotedIn(message, node), message);
    }
}
