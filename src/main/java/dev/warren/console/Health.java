package dev.warren.console;

import dev.warren.amqp.Secrets;
import dev.warren.component.WarrenConsumer;
import io.vertx.ext.web.RoutingContext;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.camel.health.HealthCheck;
import org.apache.camel.health.HealthCheckHelper;
import org.apache.camel.health.HealthCheckRegistry;
import org.apache.camel.health.HealthCheckResultBuilder;
import org.apache.camel.impl.health.AbstractHealthCheck;

/** The probes. They run the checks in Camel's registry: Warren's two, and any that the application has added. */
final class Health {
    static final String LIVE = "/observe/health/live";
    static final String READY = "/observe/health/ready";
    static final Set<String> PATHS = Set.of(LIVE, READY);

    private final Watch watch;

    Health(Watch watch) {
        this.watch = watch;
        HealthCheckRegistry registry = HealthCheckRegistry.get(watch.camel());
        registry.register(new Readiness("broker", watch::obstacle));
        registry.register(new Readiness("consuming", this::idleConsumers));
    }

    private Optional<String> idleConsumers() {
        List<String> idle = watch.routes().stream()
                .filter(route -> route.route().getConsumer() instanceof WarrenConsumer consumer
                        && !consumer.isConsuming()
                        && consumer.getEndpoint().isAutoStartup()
                        && route.route().isAutoStartup())
                .map(Watched::id)
                .toList();
        return idle.isEmpty() ? Optional.empty() : Optional.of("Not consuming: " + String.join(", ", idle));
    }

    void live(RoutingContext request) {
        // Camel's own check calls a context dead until it has started, but a restart would not bring the broker.
        answer(
                request,
                watch.camel().isStarted() ? HealthCheckHelper.invokeLiveness(watch.camel(), "full") : List.of(),
                false);
    }

    void ready(RoutingContext request) {
        answer(request, HealthCheckHelper.invokeReadiness(watch.camel(), "full"), true);
    }

    private static void answer(RoutingContext request, Collection<HealthCheck.Result> results, boolean readiness) {
        boolean up = HealthCheckHelper.isResultsUp(results, readiness);
        Map<String, Object> body = new LinkedHashMap<>(Map.of("status", up ? "UP" : "DOWN"));
        if (!up && Guard.isAdmitted(request)) {
            body.put(
                    "checks",
                    results.stream()
                            .filter(result -> result.getState() != HealthCheck.State.UP)
                            .map(result -> Map.of(
                                    "name",
                                    result.getCheck().getId(),
                                    "message",
                                    Secrets.hide(result.getMessage().orElse(""))))
                            .toList());
        }
        Replies.json(request, up ? 200 : 503, body);
    }

    private static final class Readiness extends AbstractHealthCheck {
        private final Supplier<Optional<String>> trouble;

        Readiness(String id, Supplier<Optional<String>> trouble) {
            super("warren", id);
            this.trouble = trouble;
        }

        @Override
        protected void doCall(HealthCheckResultBuilder result, Map<String, Object> options) {
            trouble.get().ifPresentOrElse(why -> result.down().message(why), result::up);
        }
    }
}
