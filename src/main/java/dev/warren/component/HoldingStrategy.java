package dev.warren.component;

import dev.warren.amqp.Delivery;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.AggregationStrategy;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.component.springrabbit.SpringRabbitMQConstants;
import org.apache.camel.processor.aggregate.AggregateProcessor;
import org.apache.camel.processor.aggregate.MemoryAggregationRepository;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the deliveries of an in-memory aggregate unacked until their group has been through its steps. If those fail,
 * each of its messages has failed. The aggregator's lock serialises the calls for a group.
 */
final class HoldingStrategy extends WrappedStrategy {

    private HoldingStrategy(AggregationStrategy strategy, CamelContext camel) {
        super(strategy, camel);
    }

    /** Whether the aggregator keeps its groups as they are, and sends each of them on. */
    static boolean suits(AggregateProcessor aggregator) {
        return (aggregator.getAggregationRepository() == null
                        || aggregator.getAggregationRepository() instanceof MemoryAggregationRepository)
                && !aggregator.isDiscardOnCompletionTimeout()
                && !aggregator.isDiscardOnAggregationFailure()
                && !aggregator.isOptimisticLocking();
    }

    static void install(AggregateProcessor aggregator, CamelContext camel) {
        aggregator.setAggregationStrategy(new HoldingStrategy(aggregator.getAggregationStrategy(), camel));
        if (aggregator.getAggregationRepository() == null) {
            aggregator.setAggregationRepository(new OpenGroups());
        }
    }

    @Override
    public @Nullable Exchange aggregate(@Nullable Exchange group, Exchange next) {
        List<Delivery> joining = Origin.of(next).deliveries();
        List<Delivery> members =
                group == null ? new ArrayList<>() : Origin.of(group).deliveries();
        Exchange result = strategy.aggregate(group, next);
        if (result != null) {
            joining.forEach(Delivery::holdIdle);
            members.addAll(joining);
            new Origin(members, null).attach(result);
        }
        return result;
    }

    @Override
    public void onCompletion(Exchange group) {
        List<Delivery> members = Origin.of(group).deliveries();
        if (!members.isEmpty()) {
            Hold.until(group);
            members.forEach(Delivery::releaseIdle);
            // It is a new message, and after a crash the same members may fall into other groups.
            group.getMessage().removeHeader(SpringRabbitMQConstants.MESSAGE_ID);
        }
        strategy.onCompletion(group);
    }
}
