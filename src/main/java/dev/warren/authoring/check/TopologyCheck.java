package dev.warren.authoring.check;

import dev.warren.authoring.model.Address;
import dev.warren.authoring.model.Rabbit;
import dev.warren.authoring.source.Problem;
import dev.warren.authoring.source.Spelling;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks that a folder's routes agree on their exchanges and queues, and that what they publish gets somewhere. */
final class TopologyCheck {

    private static final Map<String, String> QUEUE_DEFAULTS =
            Map.of("arg.queue.durable", "true", "arg.queue.autoDelete", "false", "arg.queue.exclusive", "false");
    private static final Map<String, String> EXCHANGE_DEFAULTS =
            Map.of("arg.exchange.durable", "true", "arg.exchange.autoDelete", "false");
    private static final String QUEUE_TYPE = "arg.queue.x-queue-type";

    private final List<Outline> routes;
    private final Bindings bindings;
    private final Collection<Problem> problems;
    private final Map<String, EndpointSite> firstDeclared = new HashMap<>();
    private final Set<String> consumedQueues;

    TopologyCheck(List<Outline> routes, Bindings bindings, Collection<Problem> problems) {
        this.routes = routes;
        this.bindings = bindings;
        this.problems = problems;
        consumedQueues = bindings.byQueue().entrySet().stream()
                .filter(queue -> !queue.getValue().stream().allMatch(EndpointSite::sends))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    /** @param whole whether every file's routes are known; if not, a binding that seems missing may not be */
    void check(Outline route, boolean whole) {
        for (EndpointSite site : route.sites()) {
            if (site.isRabbit()
                    && !Address.isDynamic(site.address().path() + site.address().option("queues"))) {
                checkDeclarations(site);
                checkKeys(site);
                if (whole && site.sends() && !route.picksExchange()) {
                    checkPublish(site, route.reroutes());
                }
            }
        }
    }

    private void checkDeclarations(EndpointSite site) {
        Rabbit rabbit = site.rabbit();
        if (!rabbit.names().exchange().isEmpty() && !rabbit.type().isEmpty()) {
            String exchange = "the exchange '" + rabbit.names().exchange() + "'";
            EndpointSite first = firstDeclared.computeIfAbsent(exchange, name -> site);
            if (!first.rabbit().type().equals(rabbit.type())) {
                problems.add(clash(exchange, site, first));
                problems.add(clash(exchange, first, site));
            } else if (declares(site) && declares(first)) {
                compare(exchange, site, first, "arg.exchange.", EXCHANGE_DEFAULTS);
            }
        }
        for (String name : declares(site) ? rabbit.names().queues() : List.<String>of()) {
            String queue = "the queue '" + name + "'";
            compare(queue, site, firstDeclared.computeIfAbsent(queue, unused -> site), "arg.queue.", QUEUE_DEFAULTS);
        }
    }

    private static boolean declares(EndpointSite site) {
        return !site.address().option("autoDeclare").equals("false");
    }

    private static Problem clash(String exchange, EndpointSite site, EndpointSite other) {
        return Problem.error(
                site.position("exchangeType"),
                "%s is declared in two ways: %s here, and %s at %s"
                        .formatted(
                                exchange, site.rabbit().type(), other.rabbit().type(), other.position("exchangeType")));
    }

    private void compare(
            String what, EndpointSite site, EndpointSite first, String prefix, Map<String, String> defaults) {
        Map<String, String> here = settings(site, prefix, defaults);
        Map<String, String> there = settings(first, prefix, defaults);
        Stream.concat(here.keySet().stream(), there.keySet().stream())
                .filter(option -> !here.getOrDefault(option, "").equals(there.getOrDefault(option, "")))
                .findFirst()
                .ifPresent(option -> problems.add(Problem.warning(
                        site.position(option),
                        "%s is declared in two ways, and the first to start wins: %s is %s here, and %s at %s"
                                .formatted(
                                        what,
                                        option,
                                        here.getOrDefault(option, "not set"),
                                        there.getOrDefault(option, "not set"),
                                        first.position(option)))));
    }

    private static Map<String, String> settings(EndpointSite site, String prefix, Map<String, String> defaults) {
        Map<String, String> settings = new TreeMap<>(defaults);
        site.address().options().forEach((option, value) -> {
            if (option.startsWith(prefix)) {
                settings.put(option, value);
            }
        });
        if (QUEUE_TYPE.startsWith(prefix)) {
            settings.putIfAbsent(
                    QUEUE_TYPE, settings.entrySet().containsAll(defaults.entrySet()) ? "quorum" : "classic");
        }
        return settings;
    }

    private void checkKeys(EndpointSite site) {
        Rabbit rabbit = site.rabbit();
        String type = bindings.typeOf(rabbit.names().exchange());
        String keys = site.address().option("routingKey");
        boolean wildcard = Stream.of(keys.split("[.,]")).map(String::strip).anyMatch(Set.of("*", "#")::contains);
        String mistake = "";
        if (type.equals("fanout") && !keys.isEmpty()) {
            mistake = "the fanout exchange '%s' ignores the key '%s'; to route by key, use a direct or topic exchange";
        } else if (wildcard && site.sends() && rabbit.names().queues().isEmpty()) {
            mistake = "a wildcard works only in a binding, so '%2$s' is published as plain text";
        } else if (wildcard && (type.equals("direct") || (type.isEmpty() && declares(site)))) {
            mistake = "on the direct exchange '%s' the wildcard in '%s' is plain text; use exchangeType: topic";
        }
        if (!mistake.isEmpty()) {
            problems.add(Problem.warning(
                    site.position("routingKey"),
                    mistake.formatted(site.address().path(), keys)));
        }
    }

    private void checkPublish(EndpointSite site, boolean rerouted) {
        String exchange = site.rabbit().names().exchange();
        String key = site.rabbit().names().publishKey();
        boolean bound = exchange.isEmpty() || bindings.byExchange().containsKey(exchange);
        if (!bound) {
            unmatched(
                    site,
                    "",
                    "is on the exchange '" + exchange + "'",
                    Spelling.hint(exchange, bindings.byExchange().keySet()));
        }
        // With no key in the URI, a caller may set it in a header.
        if (!bound
                || rerouted
                || Address.isDynamic(key)
                || (key.isEmpty() && !bindings.typeOf(exchange).equals("fanout"))) {
            return;
        }
        List<EndpointSite> matching = bindings.matching(exchange, key);
        if (matching.isEmpty()) {
            String hint =
                    Spelling.hint(key, exchange.isEmpty() ? bindings.byQueue().keySet() : keysOn(exchange));
            if (exchange.isEmpty()) {
                problems.add(Problem.warning(
                        site.position("routingKey"),
                        "no route in this folder declares the queue '" + key + "'" + hint));
            } else {
                unmatched(site, "routingKey", "matches the key '" + key + "' on the exchange '" + exchange + "'", hint);
            }
        } else if (exchange.isEmpty() && !consumedQueues.contains(key)) {
            Spelling.closest(key, consumedQueues)
                    .ifPresent(meant -> problems.add(Problem.warning(
                            site.position("queues"),
                            "no route in this folder reads the queue '%s'; did you mean '%s'?".formatted(key, meant))));
        } else if (site.use() == EndpointSite.Use.CALL) {
            checkCall(
                    site,
                    matching.stream()
                            .filter(other -> other.use() == EndpointSite.Use.CONSUME)
                            .toList());
        }
    }

    private Set<String> keysOn(String exchange) {
        return bindings.byExchange().getOrDefault(exchange, List.of()).stream()
                .flatMap(bound -> bound.rabbit().names().bindingKeys().stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private void unmatched(EndpointSite site, String option, String what, String hint) {
        problems.add(Problem.warning(site.position(option), "no binding in this folder " + what + hint));
    }

    /** A one-way route that publishes passes {@code reply_to} on, so a route further along may reply. */
    private void checkCall(EndpointSite call, List<EndpointSite> servers) {
        if (servers.isEmpty()
                || servers.stream().anyMatch(server -> server.rabbit().isInOut())) {
            return;
        }
        Paths paths = new Paths(routes, site -> site.isRabbit() && site.use() == EndpointSite.Use.SEND);
        Set<Paths.End> ends = routes.stream()
                .filter(route -> servers.contains(route.from()))
                .flatMap(route -> paths.ends(route.steps()).stream())
                .collect(Collectors.toSet());
        if (!ends.contains(Paths.End.FOUND)) {
            String silent = "this is a call, but the route at " + servers.get(0).position()
                    + " does not reply; add 'exchangePattern: InOut' to its 'from'";
            problems.add(
                    ends.contains(Paths.End.UNSURE)
                            ? Problem.warning(call.position(), silent)
                            : Problem.error(call.position(), silent));
        }
    }
}
