package dev.warren.authoring.testing;

import dev.warren.authoring.check.EndpointSite;
import dev.warren.authoring.check.Outline;
import dev.warren.authoring.model.Address;
import dev.warren.authoring.model.Reasons;
import dev.warren.authoring.source.InvalidFileException;
import dev.warren.authoring.source.Spelling;
import dev.warren.authoring.testing.TestCase.Target;
import java.util.List;
import java.util.function.Predicate;
import org.apache.camel.CamelContext;

/** Finds the routes and endpoints that a test names, and refuses those that the routes under test do not have. */
final class Targets {

    private final CamelContext context;
    private final List<Outline> routes;

    Targets(CamelContext context, List<Outline> routes) {
        this.context = context;
        this.routes = routes;
    }

    Outline route(Target target) {
        return routes.stream()
                .filter(route -> route.id().equals(target.name()))
                .findFirst()
                .orElseThrow(() -> missing(
                        target, "route", routes.stream().map(Outline::id).toList()));
    }

    /** An endpoint that a route reads from. On an exchange any key will do, since one may rightly reach nobody. */
    Destination input(Target target) {
        Destination destination = parse(target);
        Address named = destination.address();
        Predicate<EndpointSite> reads = from -> from.address().is(named.scheme())
                && ((from.isRabbit() && named.path().equals("default"))
                        ? from.rabbit().names().queues().contains(named.option("routingKey"))
                        : from.address().path().equals(named.path()));
        if (routes.stream().map(Outline::from).noneMatch(reads)) {
            throw missing(
                    target, "input", describe(routes.stream().map(Outline::from).toList()));
        }
        return destination;
    }

    /** An endpoint that a route sends to or polls. */
    Destination output(Target target) {
        Destination destination = parse(target);
        boolean rerouted = routes.stream().anyMatch(Outline::reroutes);
        List<EndpointSite> outputs =
                routes.stream().flatMap(route -> route.sites().stream().skip(1)).toList();
        boolean named = outputs.stream()
                .map(site -> site.isRabbit() && rerouted
                        ? Destination.publish(site.rabbit().names().exchange(), "")
                        : Destination.of(site.address()))
                .anyMatch(destination::mayBe);
        boolean anyExchange =
                destination.address().is(Address.RABBIT) && routes.stream().anyMatch(Outline::picksExchange);
        if (!named && !anyExchange && routes.stream().noneMatch(Outline::sendsAnywhere)) {
            throw missing(target, "endpoint", describe(outputs));
        }
        return destination;
    }

    private Destination parse(Target target) {
        try {
            return Destination.of(Address.parse(context.resolvePropertyPlaceholders(target.name())));
        } catch (IllegalArgumentException e) {
            throw new InvalidFileException(target.node(), Reasons.reason(e));
        }
    }

    private static List<String> describe(List<EndpointSite> sites) {
        return sites.stream()
                .map(site -> Destination.of(site.address()).toString())
                .distinct()
                .toList();
    }

    private static InvalidFileException missing(Target target, String kind, List<String> known) {
        String hint = Spelling.hint(target.name(), known);
        return new InvalidFileException(
                target.node(),
                "the routes under test have no %s '%s'%s"
                        .formatted(kind, target.name(), hint.isEmpty() ? "; they have " + known : hint));
    }
}
