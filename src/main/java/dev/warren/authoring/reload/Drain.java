package dev.warren.authoring.reload;

import dev.warren.authoring.check.Outline;
import dev.warren.component.WarrenConsumer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.apache.camel.CamelContext;
import org.apache.camel.Consumer;
import org.apache.camel.Route;
import org.apache.camel.Suspendable;
import org.apache.camel.component.direct.DirectConsumer;
import org.apache.camel.component.seda.SedaConsumer;
import org.apache.camel.component.timer.TimerConsumer;
import org.apache.camel.component.timer.TimerEndpoint;
import org.apache.camel.spi.ShutdownStrategy;
import org.apache.camel.support.service.ServiceHelper;

/**
 * Lets the work of routes that are about to go come to its end, upstream first, so that no running work meets a closed
 * route. Camel's own stop takes one route at a time, in no such order, and under steady traffic never finds a
 * {@code direct:} route idle. Closing this resumes the routes that did not go after all.
 */
final class Drain implements AutoCloseable {

    private final CamelContext context;
    private final List<Route> routes;
    /** The routes that go and are fed by others, and whatever may feed them in any file, upstream first. */
    private final List<String> order = new ArrayList<>();

    private final List<Consumer> suspended = new ArrayList<>();
    private final List<Gate> closed = new ArrayList<>();
    /** The tight timers that were made to run out, with their repeat counts. */
    private final Map<TimerConsumer, Long> halted = new HashMap<>();

    Drain(CamelContext context, List<String> routeIds, List<Outline> outlines) {
        this.context = context;
        this.routes = routeIds.stream()
                .map(context::getRoute)
                .filter(Objects::nonNull)
                .filter(route -> ServiceHelper.isStarted(route.getConsumer()))
                .toList();
        Set<String> seen = new HashSet<>();
        for (Outline outline : outlines) {
            if (routes.stream()
                    .anyMatch(route -> isInternal(route) && route.getId().equals(outline.id()))) {
                addAfterCallers(outline, outlines, seen);
            }
        }
    }

    /**
     * The routes that may feed one that goes. A RabbitMQ consumer among them must pause too: a delivery that waited at a
     * gate would keep its turn from the earlier ones, for which the gate is waiting.
     */
    List<String> feeders() {
        return order;
    }

    /** Closes timers and the like, while the RabbitMQ routes that their work may call still run. */
    void closeSources() throws InterruptedException, TimeoutException {
        List<Route> sources = routes.stream()
                .filter(route -> route.getConsumer() instanceof Suspendable && !isTightTimer(route))
                .filter(route -> !(route.getConsumer() instanceof WarrenConsumer || isInternal(route)))
                .toList();
        sources.forEach(this::suspend);
        for (Route source : sources) {
            await(source, () -> isIdle(source));
        }
    }

    /**
     * Closes the routes that other routes feed. Senders from other files wait until this is closed.
     *
     * @param swapped the ids of the routes that go, and of those that come
     */
    void closeTheRest(Set<String> swapped) throws InterruptedException, TimeoutException {
        for (Route route : routes) {
            if (isTightTimer(route) && route.getConsumer() instanceof TimerConsumer timer) {
                if (timer.isPolling()) {
                    halted.put(timer, timer.getRepeatCount());
                    timer.getEndpoint().setRepeatCount(1);
                }
                await(route, () -> isIdle(route));
            }
        }
        for (String id : order) {
            Route route = context.getRoute(id);
            if (routes.contains(route) && isInternal(route)) {
                // A seda queue is in memory, and may go with its route.
                if (route.getConsumer() instanceof SedaConsumer seda) {
                    await(route, () -> seda.getEndpoint().getCurrentQueueSize() == 0);
                } else if (route.getEndpoint().getComponent() instanceof GatedDirectComponent direct) {
                    Gate gate = direct.gateOf(route.getEndpoint());
                    gate.close(swapped);
                    closed.add(gate);
                    await(route, gate::isClear);
                }
                await(route, () -> isIdle(route));
            }
        }
    }

    private void addAfterCallers(Outline route, List<Outline> all, Set<String> seen) {
        if (seen.add(route.id())) {
            all.stream().filter(caller -> caller.mayCall(route)).forEach(caller -> addAfterCallers(caller, all, seen));
            order.add(route.id());
        }
    }

    private static boolean isInternal(Route route) {
        return route.getConsumer() instanceof DirectConsumer || route.getConsumer() instanceof SedaConsumer;
    }

    /** Such a timer fires on while it is suspended. */
    private static boolean isTightTimer(Route route) {
        return route.getEndpoint() instanceof TimerEndpoint timer && timer.getDelay() < 0;
    }

    private void suspend(Route route) {
        ServiceHelper.suspendService(route.getConsumer());
        suspended.add(route.getConsumer());
    }

    private boolean isIdle(Route route) {
        return context.getInflightRepository().size(route.getId()) == 0;
    }

    /** It always waits a moment first, for a message that has got past the consumer and is not counted yet. */
    private void await(Route route, BooleanSupplier done) throws InterruptedException, TimeoutException {
        ShutdownStrategy strategy = context.getShutdownStrategy();
        long patience = strategy.getTimeUnit().toNanos(strategy.getTimeout());
        long start = System.nanoTime();
        do {
            if (System.nanoTime() - start > patience) {
                throw new TimeoutException(
                        "route '" + route.getId() + "' is still working after camel.main.shutdownTimeout");
            }
            Thread.sleep(2);
        } while (!done.getAsBoolean());
    }

    @Override
    public void close() {
        closed.forEach(Gate::open);
        suspended.stream().filter(ServiceHelper::isSuspended).forEach(ServiceHelper::resumeService);
        halted.forEach((timer, repeatCount) -> {
            timer.getEndpoint().setRepeatCount(repeatCount);
            if (timer.isStarted() && !timer.isPolling()) {
                timer.stop();
                timer.start();
            }
        });
    }
}
