package dev.warren.component;

import org.apache.camel.AggregationStrategy;
import org.apache.camel.CamelContext;
import org.apache.camel.CamelContextAware;
import org.apache.camel.Exchange;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.support.service.ServiceSupport;

/** Stands in for a route's own aggregation strategy, and passes on its life cycle and its optional calls. */
abstract class WrappedStrategy extends ServiceSupport implements AggregationStrategy {
    final AggregationStrategy strategy;
    private final CamelContext camel;

    WrappedStrategy(AggregationStrategy strategy, CamelContext camel) {
        this.strategy = strategy;
        this.camel = camel;
    }

    @Override
    public boolean canPreComplete() {
        return strategy.canPreComplete();
    }

    @Override
    public boolean preComplete(Exchange group, Exchange next) {
        return strategy.preComplete(group, next);
    }

    @Override
    public void timeout(Exchange group, int index, int total, long timeout) {
        strategy.timeout(group, index, total, timeout);
    }

    @Override
    protected void doStart() {
        CamelContextAware.trySetCamelContext(strategy, camel);
        ServiceHelper.startService(strategy);
    }

    @Override
    protected void doStop() {
        ServiceHelper.stopService(strategy);
    }
}
