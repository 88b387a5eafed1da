package dev.warren.authoring.testing;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.camel.AsyncCallback;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.NamedNode;
import org.apache.camel.Ordered;
import org.apache.camel.Processor;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.processor.WireTapProcessor;
import org.apache.camel.processor.aggregate.AggregateProcessor;
import org.apache.camel.spi.InterceptStrategy;
import org.apache.camel.support.SynchronizationAdapter;
import org.apache.camel.support.processor.DelegateAsyncProcessor;
import org.jspecify.annotations.Nullable;

/**
 * Follows the exchanges that a {@code wireTap}, an {@code aggregate} or a {@code resequence} sends their own way, and
 * whose failure Camel tells no sender. Any thread may run them; one thread asks.
 */
final class Copies implements InterceptStrategy, Ordered {

    private static final Set<String> HOLDING = Set.of("aggregate", "resequence");

    private final AtomicInteger running = new AtomicInteger();
    private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
    private final List<AggregateProcessor> aggregators = new CopyOnWriteArrayList<>();
    private volatile boolean lingers;

    @Override
    public Processor wrapProcessorInInterceptors(
            CamelContext context, NamedNode step, Processor target, @Nullable Processor unwrapped) {
        if (HOLDING.contains(step.getShortName()) || step.getShortName().equals("onCompletion")) {
            lingers = true;
        }
        Processor own = unwrapped == null ? target : unwrapped;
        if (own instanceof AggregateProcessor aggregator) {
            aggregators.add(aggregator);
        } else if (own instanceof WireTapProcessor tap) {
            Processor prepare = tap.getOnPrepare();
            tap.setOnPrepare(copy -> {
                if (prepare != null) {
                    prepare.process(copy);
                }
                follow(copy);
            });
        }
        boolean first = step.getParent() instanceof ProcessorDefinition<?> parent
                && HOLDING.contains(parent.getShortName())
                && parent.getOutputs().indexOf(step) == 0;
        return new DelegateAsyncProcessor(target) {
            @Override
            public boolean process(Exchange exchange, AsyncCallback callback) {
                if (first) {
                    follow(exchange);
                }
                return processor.process(exchange, callback);
            }
        };
    }

    /** Before the component's own, which takes a tap as it finds it. */
    @Override
    public int getOrder() {
        return LOWEST;
    }

    private void follow(Exchange copy) {
        running.incrementAndGet();
        copy.getExchangeExtension().addOnCompletion(new SynchronizationAdapter() {
            @Override
            public void onDone(Exchange done) {
                failure.compareAndSet(null, done.getException());
                running.decrementAndGet();
            }
        });
    }

    /** Whether a route has a step that may send a message some time after the route has ended. */
    boolean lingers() {
        return lingers;
    }

    /** A complete group counts from before its first step, which may come on another thread. */
    boolean areRunning() {
        return aggregators.stream().anyMatch(aggregator -> aggregator.getInProgressCompleteExchanges() > 0)
                || running.get() > 0;
    }

    /** The first failure since this was last asked, if there was one. */
    @Nullable
    Exception takeFailure() {
        return failure.getAndSet(null);
    }
}
