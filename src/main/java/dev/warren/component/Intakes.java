package dev.warren.component;

import dev.warren.amqp.Intake;
import dev.warren.amqp.Topology;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.camel.component.springrabbit.SpringRabbitMQComponent;
import org.apache.camel.component.springrabbit.SpringRabbitMQConstants;

/** Works out how a route consumes from its endpoint's options and Warren's settings. */
final class Intakes {
    /** An aggregate holds its messages unacked until their group is done, so it needs many at a time. */
    private static final int AGGREGATING_PREFETCH = 10_000;

    private static final int MOST_WORKERS = 1_000;
    private static final int MOST_ATTEMPTS = 101;
    private static final SpringRabbitMQComponent STOCK = new SpringRabbitMQComponent();

    private Intakes() {}

    static Intake of(WarrenEndpoint endpoint, String route, boolean aggregates) {
        Declarations declarations = new Declarations(endpoint);
        Map<String, Object> queueArguments = declarations.queueArguments();
        int workers = within("concurrentConsumers", endpoint.getConcurrentConsumers(), MOST_WORKERS);
        boolean alone = endpoint.isExclusive()
                || (queueArguments.get(SpringRabbitMQConstants.SINGLE_ACTIVE_CONSUMER) instanceof Boolean single
                        && single);
        StockOptions.refuse(
                "concurrentConsumers with an exclusive or single active consumer",
                alone && workers > 1,
                "only one would get messages");
        int prefetch = aggregates && !endpoint.gives("prefetchCount")
                ? Math.max(endpoint.getPrefetchCount(), AGGREGATING_PREFETCH)
                : within("prefetchCount", endpoint.getPrefetchCount(), Intake.Flow.MOST_PREFETCH);
        Settings settings = endpoint.getComponent().settings();
        // A higher limit in the URI proves nothing, since a queue that exists is adopted as it is.
        int deliveryLimit =
                queueArguments.get(SpringRabbitMQConstants.DELIVERY_LIMIT) instanceof Long limit && limit >= 0
                        ? (int) Math.min(limit, settings.deliveryLimit())
                        : settings.deliveryLimit();
        Intake.DeadLetters deadLetters = declarations.deadLetters();
        return new Intake(
                route,
                declarations.forConsumer(),
                endpoint.names().queues().isEmpty()
                        ? List.of(Topology.PRIVATE)
                        : endpoint.names().queues(),
                new Intake.Flow(
                        workers,
                        prefetch,
                        endpoint.isExclusive(),
                        endpoint.isNoLocal(),
                        declarations.arguments("consumer.")),
                Intake.Acking.valueOf(endpoint.getAcknowledgeMode().name()),
                endpoint.serves(),
                new Intake.OnFailure(delays(endpoint, settings, deadLetters != null), deadLetters, deliveryLimit));
    }

    /** A route with dead-letter options of its own is retried only if it asks to be. */
    private static List<Duration> delays(WarrenEndpoint endpoint, Settings settings, boolean ownDeadLetters) {
        List<Duration> own = endpoint.retryDelays();
        boolean stock = endpoint.gives("maximumRetryAttempts")
                || endpoint.gives("retryDelay")
                || endpoint.getMaximumRetryAttempts() != STOCK.getMaximumRetryAttempts()
                || endpoint.getRetryDelay() != STOCK.getRetryDelay();
        if (own != null) {
            StockOptions.refuse(
                    "maximumRetryAttempts or retryDelay beside retryDelays",
                    endpoint.gives("maximumRetryAttempts") || endpoint.gives("retryDelay"),
                    "they say the same");
            return own;
        }
        if (stock) {
            int attempts =
                    within("maximumRetryAttempts", Math.max(1, endpoint.getMaximumRetryAttempts()), MOST_ATTEMPTS);
            return Collections.nCopies(attempts - 1, Duration.ofMillis(Math.max(0, endpoint.getRetryDelay())));
        }
        return ownDeadLetters ? List.of() : settings.retryDelays();
    }

    private static int within(String option, int value, int most) {
        if (value < 1 || value > most) {
            throw new IllegalArgumentException(option + " must be from 1 to " + most + ", not " + value + ".");
        }
        return value;
    }
}
