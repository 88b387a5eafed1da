package dev.warren.component;

import dev.warren.amqp.Delivery;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.processor.aggregate.MemoryAggregationRepository;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate's groups in memory. When a channel is lost the broker delivers their members again, so such a group is
 * forgotten, or it would have them twice. The aggregator's lock serialises the calls.
 */
final class OpenGroups extends MemoryAggregationRepository {
    @Override
    public @Nullable Exchange get(CamelContext camel, String key) {
        Exchange group = super.get(camel, key);
        List<Delivery> members = group == null ? List.of() : Origin.of(group).deliveries();
        if (group == null
                || members.isEmpty()
                || !members.get(0).isRequeued()
                // What did not come from RabbitMQ will not come again.
                || members.size() < group.getProperty(ExchangePropertyKey.AGGREGATED_SIZE, 0, Integer.class)) {
            return group;
        }
        remove(camel, key, group);
        // A member from a channel that is still open is retried.
        Exception cause = new IllegalStateException("The connection broke while the message's group was open");
        for (Delivery member : members) {
            member.hold();
            member.releaseIdle();
            member.release(cause);
        }
        return null;
    }
}
