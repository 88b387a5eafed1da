package dev.warren.authoring.check;

import dev.warren.authoring.model.Address;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Follows every way through a route, and through the {@code direct:} and {@code seda:} routes that it feeds, in search of a step. */
final class Paths {

    /** How a way ends. */
    enum End {
        /** At the step that is sought. */
        FOUND,
        /** At the end of the route. */
        PASSED,
        STOPPED,
        FAILED,
        /** Not an end: some way runs code, which may do what the step that is sought does. */
        UNSURE
    }

    private final List<Outline> routes;
    private final Predicate<EndpointSite> sought;
    private final Map<String, Set<End>> followed = new HashMap<>();

    Paths(List<Outline> routes, Predicate<EndpointSite> sought) {
        this.routes = routes;
        this.sought = sought;
    }

    Set<End> ends(List<Step> steps) {
        Set<End> ends = EnumSet.of(End.PASSED);
        for (Step step : steps) {
            if (!ends.remove(End.PASSED)) {
                break;
            }
            ends.addAll(ends(step));
        }
        return ends;
    }

    private Set<End> ends(Step step) {
        if (step instanceof Step.Fork fork) {
            Set<End> ends = EnumSet.noneOf(End.class);
            fork.ways().forEach(way -> ends.addAll(ends(way)));
            return ends;
        }
        if (step instanceof Step.Visit visit) {
            return ends(visit.site());
        }
        return switch ((Step.Plain) step) {
            case STOP -> Set.of(End.STOPPED);
            case FAIL -> Set.of(End.FAILED);
            case HANDLED -> Set.of(End.PASSED);
            case OPAQUE, ANYWHERE, PICK_KEY, PICK_EXCHANGE -> Set.of(End.PASSED, End.UNSURE);
        };
    }

    private Set<End> ends(EndpointSite site) {
        if (sought.test(site)) {
            return Set.of(End.FOUND);
        }
        Address address = site.address();
        if (!site.sends() || !(address.is("direct") || address.is("seda"))) {
            return Set.of(End.PASSED);
        }
        String name = address.scheme() + ":" + address.path();
        if (followed.putIfAbsent(name, Set.of(End.PASSED, End.UNSURE)) == null) {
            Set<End> ends = EnumSet.noneOf(End.class);
            for (Outline target : routes) {
                Address from = target.from().address();
                if (from.is(address.scheme()) && from.path().equals(address.path())) {
                    ends.addAll(ends(target.steps()));
                }
            }
            // A seda route stops only its own copy.
            if (address.is("seda") && ends.remove(End.STOPPED)) {
                ends.add(End.PASSED);
            }
            if (!ends.isEmpty()) {
                followed.put(name, ends);
            }
        }
        return followed.getOrDefault(name, Set.of());
    }
}
