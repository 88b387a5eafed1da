package dev.warren.component;

import dev.warren.amqp.Broker;
import dev.warren.amqp.Intake;
import dev.warren.amqp.Subscription;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.apache.camel.spi.ShutdownStrategy;

/** Opens and closes consumers' subscriptions, and during a handover passes them from old routes to new. Thread-safe. */
final class Subscriptions {
    private final Semaphore oneHandover = new Semaphore(1);
    private final List<Subscription> spare = new ArrayList<>();
    private final List<Subscription> opened = new ArrayList<>();
    private Set<String> staying = Set.of();
    private boolean handingOver;

    /** A subscription for a consumer that starts. */
    Subscription acquire(Broker broker, Intake intake, Subscription.Handler handler) {
        Optional<Subscription> kept;
        synchronized (this) {
            kept = spare.stream()
                    .filter(candidate -> candidate.suits(broker, intake))
                    .filter(candidate -> mayPass(candidate.intake().route(), intake.route()))
                    .min(Comparator.comparing(
                            Subscription::intake,
                            Comparator.<Intake, Boolean>comparing(
                                            old -> !old.topology().equals(intake.topology()))
                                    .thenComparing(old -> !old.route().equals(intake.route()))));
            kept.ifPresent(spare::remove);
        }
        kept.ifPresent(subscription -> subscription.handOver(intake, handler));
        return kept.orElseGet(() -> broker.subscribe(intake, handler));
    }

    /** A route that stays neither gives its subscription to another nor takes another's. */
    private boolean mayPass(String from, String to) {
        return from.equals(to) || !(staying.contains(from) || staying.contains(to));
    }

    /** Consumes. In a handover no work starts yet, since the new routes may still be given up. */
    void start(Subscription subscription) {
        subscription.open();
        synchronized (this) {
            if (handingOver) {
                opened.add(subscription);
                return;
            }
        }
        subscription.resume();
    }

    void suspend(Subscription subscription) {
        synchronized (this) {
            if (handingOver) {
                var unused = subscription.pause();
                return;
            }
        }
        subscription.suspend();
    }

    void release(Subscription subscription, CamelContext camel) {
        synchronized (this) {
            if (handingOver) {
                var unused = subscription.pause();
                opened.remove(subscription);
                spare.add(subscription);
                return;
            }
        }
        subscription.close(camel.getShutdownStrategy().isTimeoutOccurred() ? Duration.ZERO : patience(camel));
    }

    Handover handover(CamelContext camel, Collection<String> routeIds, Collection<String> nextIds) {
        oneHandover.acquireUninterruptibly();
        synchronized (this) {
            handingOver = true;
            staying = routeIds.stream().filter(nextIds::contains).collect(Collectors.toSet());
        }
        List<WarrenConsumer> consumers = routeIds.stream()
                .map(camel::getRoute)
                .filter(Objects::nonNull)
                .flatMap(route -> route.getConsumer() instanceof WarrenConsumer consumer && consumer.isStarted()
                        ? Optional.of(consumer).stream()
                        : Optional.<WarrenConsumer>empty().stream())
                .toList();
        Handover handover = () -> finish(consumers);
        boolean drained = CompletableFuture.allOf(
                        consumers.stream().map(WarrenConsumer::pause).toArray(CompletableFuture<?>[]::new))
                .thenApply(unused -> true)
                .completeOnTimeout(false, patience(camel).toMillis(), TimeUnit.MILLISECONDS)
                .join();
        if (!drained) {
            handover.close();
            throw new IllegalStateException("The routes " + routeIds + " were still working after "
                    + patience(camel).toSeconds() + " s (camel.main.shutdownTimeout).");
        }
        return handover;
    }

    private void finish(List<WarrenConsumer> paused) {
        List<Subscription> taken;
        List<Subscription> left;
        synchronized (this) {
            handingOver = false;
            taken = List.copyOf(opened);
            left = List.copyOf(spare);
            opened.clear();
            spare.clear();
        }
        try {
            left.forEach(subscription -> subscription.close(Duration.ZERO));
            taken.forEach(Subscription::pruneBindings);
            taken.forEach(Subscription::resume);
            // Those that nobody stopped after all.
            paused.stream().filter(WarrenConsumer::isStarted).forEach(WarrenConsumer::startListenerContainer);
        } finally {
            oneHandover.release();
        }
    }

    private static Duration patience(CamelContext camel) {
        ShutdownStrategy strategy = camel.getShutdownStrategy();
        return Duration.of(strategy.getTimeout(), strategy.getTimeUnit().toChronoUnit());
    }
}
