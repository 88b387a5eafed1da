package dev.warren.component;

import dev.warren.amqp.BrokerException;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.camel.AggregationStrategy;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Route;
import org.apache.camel.model.EnrichDefinition;
import org.apache.camel.model.MulticastDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RecipientListDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.SplitDefinition;
import org.apache.camel.processor.aggregate.UseOriginalAggregationStrategy;
import org.apache.camel.reifier.ProcessorReifier;
import org.jspecify.annotations.Nullable;

/**
 * Makes a part's failure the failure of its split, multicast or recipient list. Camel leaves that to the aggregation
 * strategy, and most strategies forget it. One that means to handle a failure clears the part's exception.
 */
final class FailedParts extends WrappedStrategy {
    private FailedParts(AggregationStrategy strategy, CamelContext camel) {
        super(strategy, camel);
    }

    static void install(Route route, RouteDefinition definition) {
        for (ProcessorDefinition<?> step : Steps.all(definition.getOutputs(), ProcessorDefinition.class)) {
            if (step instanceof SplitDefinition split) {
                wrap(
                        route,
                        named(
                                split.getAggregationStrategyBean(),
                                split.getAggregationStrategy(),
                                split.getAggregationStrategyMethodName(),
                                split.getAggregationStrategyMethodAllowNull()),
                        split::setAggregationStrategy);
            } else if (step instanceof MulticastDefinition cast) {
                wrap(
                        route,
                        named(
                                cast.getAggregationStrategyBean(),
                                cast.getAggregationStrategy(),
                                cast.getAggregationStrategyMethodName(),
                                cast.getAggregationStrategyMethodAllowNull()),
                        cast::setAggregationStrategy);
            } else if (step instanceof RecipientListDefinition<?> list) {
                wrap(
                        route,
                        named(
                                list.getAggregationStrategyBean(),
                                list.getAggregationStrategy(),
                                list.getAggregationStrategyMethodName(),
                                list.getAggregationStrategyMethodAllowNull()),
                        list::setAggregationStrategy);
            }
        }
    }

    /** The three steps share no type for these options, and Camel resolves them publicly only for other steps. */
    private static EnrichDefinition named(
            @Nullable AggregationStrategy bean,
            @Nullable String name,
            @Nullable String method,
            @Nullable String allowNull) {
        EnrichDefinition options = new EnrichDefinition();
        options.setAggregationStrategy(bean);
        options.setAggregationStrategy(name);
        options.setAggregationStrategyMethodName(method);
        options.setAggregationStrategyMethodAllowNull(allowNull);
        return options;
    }

    private static void wrap(Route route, EnrichDefinition options, Consumer<AggregationStrategy> setter) {
        AggregationStrategy own = ProcessorReifier.reifier(route, options).getConfiguredAggregationStrategy(options);
        // Camel knows UseOriginal by its class, and it has an option of its own for failures.
        if (own != null && !(own instanceof FailedParts) && !(own instanceof UseOriginalAggregationStrategy)) {
            setter.accept(new FailedParts(own, route.getCamelContext()));
        }
    }

    @Override
    public @Nullable Exchange aggregate(@Nullable Exchange earlier, Exchange part) {
        return strategy.aggregate(earlier, part);
    }

    @Override
    public @Nullable Exchange aggregate(@Nullable Exchange earlier, Exchange part, Exchange whole) {
        Exchange result = strategy.aggregate(earlier, part, whole);
        boolean fed = !Origin.of(whole).deliveries().isEmpty();
        Stream.of(whole, earlier, part)
                .filter(Objects::nonNull)
                .map(Exchange::getException)
                .filter(failure -> failure != null && (fed || failure instanceof BrokerException))
                .findFirst()
                .ifPresent((result == null ? whole : result)::setException);
        return result;
    }

    @Override
    public void onCompletion(Exchange result, Exchange whole) {
        strategy.onCompletion(result, whole);
    }
}
