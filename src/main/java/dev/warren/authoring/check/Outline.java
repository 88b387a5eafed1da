package dev.warren.authoring.check;

import dev.warren.authoring.model.Address;
import dev.warren.authoring.source.Position;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the checks across files need to know of one route. */
public final class Outline {

    private final String id;
    private final String file;
    private final Map<Position, String> ids;
    private final EndpointSite from;
    private final List<Step> steps;
    private final List<EndpointSite> sites;

    Outline(String id, String file, Map<Position, String> ids, EndpointSite from, List<Step> steps) {
        this.file = file;
        this.ids = ids;
        this.id = id;
        this.from = from;
        this.steps = steps;
        Stream<EndpointSite> visited = Step.all(steps)
                .flatMap(step -> step instanceof Step.Visit visit ? Stream.of(visit.site()) : Stream.of());
        this.sites = Stream.concat(Stream.of(from), visited).toList();
    }

    public String id() {
        return id;
    }

    public String file() {
        return file;
    }

    public EndpointSite from() {
        return from;
    }

    /** Every endpoint that the route names, its own input first. */
    public List<EndpointSite> sites() {
        return sites;
    }

    /** Whether this route may send to the other through {@code direct:} or {@code seda:}. */
    public boolean mayCall(Outline other) {
        Address target = other.from.address();
        return (target.is("direct") || target.is("seda"))
                && (sendsAnywhere()
                        || sites.stream()
                                .filter(site -> site.sends() && site.address().is(target.scheme()))
                                .map(site -> site.address().path())
                                .anyMatch(name -> name.equals(target.path()) || Address.isDynamic(name)));
    }

    /** The route's id, and those that are written on its steps. */
    Map<Position, String> ids() {
        return ids;
    }

    List<Step> steps() {
        return steps;
    }

    /** Whether the route may send to endpoints that it does not name. */
    public boolean sendsAnywhere() {
        return has(Step.Plain.ANYWHERE);
    }

    /** Whether the route sets a header that overrides the exchange or key of a publish. */
    public boolean reroutes() {
        return has(Step.Plain.PICK_KEY) || picksExchange();
    }

    public boolean picksExchange() {
        return has(Step.Plain.PICK_EXCHANGE);
    }

    private boolean has(Step.Plain kind) {
        return Step.all(steps).anyMatch(kind::equals);
    }
}
