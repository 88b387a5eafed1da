package dev.warren.component;

import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.NamedNode;
import org.apache.camel.model.DynamicRouterDefinition;
import org.apache.camel.model.EnrichDefinition;
import org.apache.camel.model.FromDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RecipientListDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.RoutingSlipDefinition;
import org.apache.camel.model.SendDefinition;
import org.apache.camel.model.ToDynamicDefinition;
import org.apache.camel.support.EndpointHelper;
import org.apache.camel.util.StringHelper;
import org.jspecify.annotations.Nullable;

/** Reads from a route's model where its steps send. */
record Steps(CamelContext camel) {

    /** The steps of a type, at any depth. */
    static <T> List<T> all(List<ProcessorDefinition<?>> steps, Class<T> type) {
        return List.copyOf(ProcessorDefinitionHelper.filterTypeInOutputs(steps, type));
    }

    /** A route's top-level steps, without its handlers. */
    static List<ProcessorDefinition<?>> trunk(RouteDefinition route) {
        return route.getOutputs().stream().filter(step -> !step.isAbstract()).toList();
    }

    /** The step's URI with its properties filled in, or an empty text if it has none. */
    String uri(NamedNode step) {
        String uri = null;
        if (step instanceof SendDefinition<?> send) {
            uri = send.getEndpointProducerBuilder() == null
                    ? send.getEndpointUri()
                    : send.getEndpointProducerBuilder().getRawUri();
        } else if (step instanceof ToDynamicDefinition dynamic) {
            uri = dynamic.getEndpointProducerBuilder() == null
                    ? dynamic.getUri()
                    : dynamic.getEndpointProducerBuilder().getRawUri();
        } else if (step instanceof FromDefinition from) {
            uri = from.getEndpointUri();
        }
        try {
            return uri == null ? "" : EndpointHelper.resolveEndpointUriPropertyPlaceholders(camel, uri);
        } catch (RuntimeException e) {
            // Camel reports a missing property itself, at the step that has it.
            return "";
        }
    }

    String scheme(NamedNode step) {
        return StringHelper.before(uri(step), ":", "");
    }

    /** The URI with no options and no slashes after the scheme, by which a {@code to} finds its {@code from}. */
    String address(NamedNode step) {
        String uri = uri(step);
        return StringHelper.before(uri, "?", uri).replace("://", ":");
    }

    /** The component that the step sends to or consumes from, if that is Warren's. */
    @Nullable
    WarrenComponent component(NamedNode step) {
        String scheme = scheme(step);
        Object component = scheme.equals(WarrenComponent.SCHEME)
                ? camel.getComponent(scheme, true, false)
                : camel.hasComponent(scheme);
        return component instanceof WarrenComponent warren ? warren : null;
    }

    @Nullable
    WarrenEndpoint endpoint(NamedNode step) {
        try {
            return component(step) != null && camel.getEndpoint(uri(step)) instanceof WarrenEndpoint endpoint
                    ? endpoint
                    : null;
        } catch (RuntimeException e) {
            // Camel reports a bad option itself, at the step that has it.
            return null;
        }
    }

    /** Whether the step may put a message where that endpoint does. */
    boolean mayPublishLike(NamedNode step, WarrenEndpoint target) {
        if (step instanceof SendDefinition<?> send) {
            WarrenEndpoint other = endpoint(send);
            return other == null
                    ? List.of("direct", "seda", "kamelet").contains(scheme(step))
                    : other.names().mayShareQueue(target.names());
        }
        return step instanceof ToDynamicDefinition
                || step instanceof RecipientListDefinition
                || step instanceof RoutingSlipDefinition
                || step instanceof DynamicRouterDefinition
                || step instanceof EnrichDefinition;
    }
}
