package dev.warren.authoring.check;

import dev.warren.authoring.check.Paths.End;
import dev.warren.authoring.model.Address;
import dev.warren.authoring.source.Position;
import dev.warren.authoring.source.Problem;
import dev.warren.authoring.source.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks how routes lead into each other, and what becomes of a delivery on each way through them. */
final class FlowCheck {

    private final List<Outline> routes;
    private final Collection<Problem> problems;
    private final Map<String, Outline> directRoutes = new HashMap<>();

    FlowCheck(List<Outline> routes, Collection<Problem> problems) {
        this.routes = routes;
        this.problems = problems;
        for (Outline route : routes) {
            Address from = route.from().address();
            Outline first = from.is("direct") ? directRoutes.putIfAbsent(from.path(), route) : null;
            if (first != null) {
                clash(
                        route.from().position(),
                        first.from().position(),
                        "a second route from 'direct:" + from.path() + "'");
            }
        }
    }

    void checkIds(Set<String> javaRouteIds) {
        Map<String, Position> seen = new HashMap<>();
        for (Outline route : routes) {
            route.ids().forEach((position, id) -> {
                String duplicate = "duplicate " + (id.equals(route.id()) ? "route" : "step") + " id '" + id + "'";
                Position first = seen.putIfAbsent(id, position);
                if (first != null && !first.equals(position)) {
                    clash(position, first, duplicate);
                } else if (id.equals(route.id()) && javaRouteIds.contains(id)) {
                    problems.add(Problem.error(position, duplicate + ", also that of a Java route"));
                }
            });
        }
    }

    /** Either of the two may be the one that was just edited, so each gets the error. */
    private void clash(Position one, Position other, String what) {
        problems.add(Problem.error(one, what + ", also at " + other));
        problems.add(Problem.error(other, what + ", also at " + one));
    }

    void checkDirectTargets(Set<String> javaTargets) {
        Set<String> targets = new HashSet<>(javaTargets);
        targets.addAll(directRoutes.keySet());
        routes.stream()
                .flatMap(route -> route.sites().stream())
                .filter(site -> site.sends() && site.address().is("direct"))
                .filter(site -> !site.address().option("failIfNoConsumers").equals("false"))
                .forEach(site -> {
                    String name = site.address().path();
                    if (!targets.contains(name) && !Address.isDynamic(name)) {
                        problems.add(Problem.error(
                                site.position(),
                                "no route starts from 'direct:" + name + "'" + Spelling.hint(name, targets)));
                    }
                });
    }

    void checkDeliveries(Bindings bindings) {
        for (Outline route : routes) {
            if (route.from().isRabbit()) {
                checkAcks(route);
                rejectsOnward(route.steps());
                checkLoop(route, bindings);
            }
        }
    }

    private void checkAcks(Outline route) {
        String mode = route.from().address().option("acknowledgeMode");
        Position at = route.from().position("acknowledgeMode");
        if (mode.equalsIgnoreCase("NONE")) {
            problems.add(
                    Problem.warning(at, "acks are off, so a message is lost if the route fails or the process dies"));
        } else if (mode.equalsIgnoreCase("MANUAL")) {
            Set<End> ends = new Paths(routes, site -> site.address().is("warren")).ends(route.steps());
            if (!ends.contains(End.PASSED) && !ends.contains(End.STOPPED)) {
                return;
            }
            String remedy = ", which counts as a failure; add 'to: warren:ack'";
            problems.add(
                    ends.contains(End.FOUND) || ends.contains(End.UNSURE)
                            ? Problem.warning(at, "acks are manual, but a path never settles its message" + remedy)
                            : Problem.error(at, "acks are manual, but the route never settles a message" + remedy));
        }
    }

    /**
     * Warns where a branch parks or retries its message and then runs on into a publish. One in the same branch is taken to
     * be meant.
     *
     * @return the steps that park or retry on a way that leaves these steps
     */
    private List<EndpointSite> rejectsOnward(List<Step> steps) {
        List<EndpointSite> own = new ArrayList<>();
        List<EndpointSite> ofBranches = new ArrayList<>();
        for (Step step : steps) {
            if (step == Step.Plain.STOP || step == Step.Plain.FAIL || step == Step.Plain.HANDLED) {
                return List.of();
            }
            if (Step.all(List.of(step)).anyMatch(FlowCheck::publishes)) {
                ofBranches.forEach(site -> problems.add(Problem.warning(
                        site.position(),
                        "the route goes on after this step, and also publishes the message; add 'stop' after it")));
                ofBranches.clear();
            }
            if (step instanceof Step.Fork fork) {
                fork.ways().forEach(way -> ofBranches.addAll(rejectsOnward(way)));
            } else if (step instanceof Step.Visit visit
                    && visit.site().address().is("warren")
                    && !visit.site().address().path().equals("ack")) {
                own.add(visit.site());
            }
        }
        own.addAll(ofBranches);
        return own;
    }

    private static boolean publishes(Step step) {
        return step instanceof Step.Visit visit
                && visit.site().isRabbit()
                && visit.site().sends();
    }

    private void checkLoop(Outline route, Bindings bindings) {
        Set<EndpointSite> feeders = new HashSet<>();
        Paths paths = new Paths(routes, site -> {
            boolean feeds = site.sends() && site.isRabbit() && bindings.reaches(site, route.from());
            if (feeds) {
                feeders.add(site);
            }
            return feeds;
        });
        Set<End> ends = paths.ends(route.steps());
        boolean unsure = ends.contains(End.UNSURE);
        if (!route.reroutes() && ends.contains(End.FOUND) && ends.size() == (unsure ? 2 : 1)) {
            String loop =
                    "route '" + route.id() + "' feeds its own queue with no way out, so a message circles for ever";
            feeders.forEach(site -> problems.add(
                    unsure ? Problem.warning(site.position(), loop) : Problem.error(site.position(), loop)));
        }
    }
}
