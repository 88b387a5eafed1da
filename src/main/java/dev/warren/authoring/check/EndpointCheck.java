package dev.warren.authoring.check;

import dev.warren.authoring.model.Address;
import dev.warren.authoring.model.Reasons;
import dev.warren.authoring.source.Problem;
import dev.warren.authoring.source.Spelling;
import dev.warren.component.WarrenEndpoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.Endpoint;
import org.apache.camel.PropertyBindingException;
import org.apache.camel.support.EndpointHelper;
import org.apache.camel.tooling.model.BaseOptionModel;
import org.apache.camel.tooling.model.ComponentModel;
import org.apache.camel.util.StringHelper;
import org.apache.camel.util.URISupport;

/** Checks one endpoint by having its component make it, which connects to nothing. */
final class EndpointCheck {

    private static final String UNKNOWN = "Unknown parameters=[{";
    private static final String COMPUTED = "computed-for-each-message";

    private final CamelContext real;
    private final Workbench workbench;
    private final Beans beans;

    EndpointCheck(CamelContext real, Workbench workbench, Beans beans) {
        this.real = real;
        this.workbench = workbench;
        this.beans = beans;
    }

    List<Problem> check(EndpointSite site) {
        String scheme = site.address().scheme();
        // Camel writes the rest-api route itself.
        if (Address.isDynamic(scheme)
                || scheme.equals("rest-api")
                || beans.names().contains(scheme)) {
            return List.of();
        }
        Component component = scheme.matches("[\\w+-]+") ? workbench.getComponent(scheme, true, false) : null;
        if (component == null) {
            return real.hasComponent(scheme) != null
                    ? List.of()
                    : List.of(Problem.error(site.position(), new Catalog().missingComponent(scheme)));
        }
        return workbench
                .attempt(() -> make(component, site))
                .map(failure -> explain(site, failure))
                .orElse(List.of());
    }

    private static void make(Component component, EndpointSite site) throws Exception {
        String uri = Address.replaceDynamic(URISupport.textBlockToSingleLine(site.uri()), COMPUTED)
                .replaceAll("(?<=[?&])[^&]*" + COMPUTED + "[^&]*&?", "")
                .replaceFirst("[?&]$", "");
        component.init();
        Endpoint endpoint =
                component.createEndpoint(component.useRawUri() ? uri : EndpointHelper.normalizeEndpointUri(uri));
        if (site.sends()) {
            endpoint.createProducer();
        } else if (site.use() == EndpointSite.Use.CONSUME) {
            endpoint.createConsumer(exchange -> {});
            if (endpoint instanceof WarrenEndpoint rabbit) {
                rabbit.validateConsumer();
            }
        } else {
            endpoint.createPollingConsumer();
        }
    }

    private List<Problem> explain(EndpointSite site, Throwable failure) {
        String scheme = site.address().scheme();
        Optional<ComponentModel> model = new Catalog().component(scheme);
        String reason = Reasons.reason(failure);
        if (reason.contains(UNKNOWN)) {
            return unknownOptions(site, StringHelper.after(reason, UNKNOWN), optionNames(site, model));
        }
        List<PropertyBindingException> badValues = Reasons.causes(failure, PropertyBindingException.class);
        if (!badValues.isEmpty()) {
            String option = badValues.get(0).getPropertyName();
            return List.of(Problem.error(site.position(option), badValue(site, option, model, reason)));
        }
        if (site.sends() && model.filter(ComponentModel::isConsumerOnly).isPresent()) {
            return List.of(Problem.error(site.position(), "nothing can be sent to '" + scheme + "'; it is for 'from'"));
        }
        if (site.use() == EndpointSite.Use.CONSUME
                && model.filter(ComponentModel::isProducerOnly).isPresent()) {
            return List.of(
                    Problem.error(site.position(), "a route cannot start from '" + scheme + "'; it is for 'to'"));
        }
        if (!site.isRabbit() && !site.address().is("warren")) {
            // Another component may fail here only for want of its settings, so its real start decides.
            return List.of();
        }
        String option = site.address().options().keySet().stream()
                .filter(reason::contains)
                .findFirst()
                .orElse("");
        return List.of(Problem.error(site.position(option), reason));
    }

    private static List<Problem> unknownOptions(EndpointSite site, String listed, Set<String> names) {
        List<Problem> problems = new ArrayList<>();
        for (String option : site.address().options().keySet()) {
            if ((", " + listed).contains(", " + option + "=")) {
                problems.add(Problem.error(
                        site.position(option),
                        "'%s' has no option '%s'%s"
                                .formatted(site.address().scheme(), option, Spelling.hint(option, names))));
            }
        }
        return problems;
    }

    private String badValue(EndpointSite site, String option, Optional<ComponentModel> model, String reason) {
        String value = site.address().option(option);
        if (value.matches("#(bean:)?[^:]+")) {
            return BeanCheck.missing(value.replaceFirst("#(bean:)?", ""), beans);
        }
        return model.stream()
                .flatMap(component -> component.getEndpointOptions().stream())
                .filter(known -> known.getName().equals(option) && !known.isSecret())
                .findFirst()
                .map(known -> known.getEnums() == null
                        ? "'%s' is not a valid %s for '%s'".formatted(value, known.getType(), option)
                        : "'%s' is one of %s, not '%s'%s"
                                .formatted(option, known.getEnums(), value, Spelling.hint(value, known.getEnums())))
                .orElse(reason);
    }

    private static Set<String> optionNames(EndpointSite site, Optional<ComponentModel> model) {
        Set<String> names = new TreeSet<>(site.isRabbit() ? WarrenEndpoint.OWN_OPTIONS : Set.of());
        model.ifPresent(known -> known.getEndpointParameterOptions().stream()
                .map(BaseOptionModel::getName)
                .forEach(names::add));
        return names;
    }
}
