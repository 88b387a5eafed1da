package dev.warren.console;

import dev.warren.amqp.Broker;
import dev.warren.amqp.BrokerException;
import dev.warren.amqp.QueueNames;
import dev.warren.amqp.operate.Census;
import dev.warren.component.WarrenConsumer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The depths of the routes' queues, read in the background and only while someone asks. However many ask, the broker
 * is busy with it at most a tenth of the time. Thread-safe; one reading runs at a time.
 */
final class Depths {
    private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(800);
    private static final int DUTY = 10;
    /** How soon missing queues are looked for again: when there is a reason to expect one, and when there is none. */
    private static final long SOON_NANOS = TimeUnit.SECONDS.toNanos(2);

    private static final long MISSING_NANOS = TimeUnit.SECONDS.toNanos(30);
    private static final long SELDOM_NANOS = TimeUnit.MINUTES.toNanos(5);

    private final Watch watch;
    private final Map<Place, Search> searches = new ConcurrentHashMap<>();
    private CompletableFuture<Map<Place, Census.Family>> reading = CompletableFuture.completedFuture(Map.of());
    private volatile Map<Place, Census.Family> last = Map.of();
    private volatile long staleAt = System.nanoTime();

    /** A named queue, or the private queue of the route with that id. */
    record Place(String name, boolean isPrivate) {}

    private record Search(Census.Family found, long failures, long at) {
        boolean isDue(Place place, long failuresNow) {
            long age = System.nanoTime() - at;
            return age
                    > (failuresNow != failures
                            ? SOON_NANOS
                            : found.own() == null && !place.isPrivate() ? MISSING_NANOS : SELDOM_NANOS);
        }
    }

    Depths(Watch watch) {
        this.watch = watch;
    }

    /** A new reading if one comes in time, and else the last. While the broker is away it is empty. */
    Map<Place, Census.Family> read(long patienceMillis) {
        return refresh()
                .copy()
                .completeOnTimeout(last, patienceMillis, TimeUnit.MILLISECONDS)
                .join();
    }

    /** Looks for that dead queue at the next reading, since another process may have made it. */
    void doubt(String deadQueue) {
        searches.keySet().removeIf(place -> QueueNames.dead(place.name()).equals(deadQueue));
    }

    private synchronized CompletableFuture<Map<Place, Census.Family>> refresh() {
        if (reading.isDone()
                && System.nanoTime() - staleAt >= 0
                && watch.camel().isStarted()) {
            Broker broker = watch.broker();
            reading = CompletableFuture.supplyAsync(() -> readAll(broker), broker.executor());
        }
        return reading;
    }

    private Map<Place, Census.Family> readAll(Broker broker) {
        long start = System.nanoTime();
        Map<Place, Long> failures = new LinkedHashMap<>();
        Map<Place, WarrenConsumer> subscribers = new HashMap<>();
        for (Watched route : watch.routes()) {
            route.wiring()
                    .queues()
                    .forEach(queue -> failures.merge(new Place(queue, false), route.failures(), Long::sum));
            if (route.wiring().isSubscriber() && route.route().getConsumer() instanceof WarrenConsumer consumer) {
                failures.put(new Place(route.id(), true), route.failures());
                subscribers.put(new Place(route.id(), true), consumer);
            }
        }
        searches.keySet().retainAll(failures.keySet());
        Map<Place, Census.Family> read = new LinkedHashMap<>();
        try (Census census = new Census(broker)) {
            broker.connect();
            failures.forEach((place, count) ->
                    readOne(census, place, count, subscribers.get(place)).ifPresent(family -> read.put(place, family)));
        } catch (BrokerException away) {
            searches.clear();
        }
        long end = System.nanoTime();
        staleAt = end + Math.min(Math.max(FRESH_NANOS, DUTY * (end - start)), MISSING_NANOS);
        last = read;
        return read;
    }

    private Optional<Census.Family> readOne(
            Census census, Place place, long failures, @Nullable WarrenConsumer subscriber) {
        try {
            Search search = searches.get(place);
            Census.Family family;
            if (search == null || search.isDue(place, failures)) {
                family = place.isPrivate() ? census.ofSubscriber(place.name()) : census.family(place.name());
                searches.put(place, new Search(family, failures, System.nanoTime()));
            } else {
                family = census.again(search.found());
                searches.put(place, new Search(family, search.failures(), search.at()));
            }
            return Optional.of(
                    subscriber == null
                            ? family
                            : new Census.Family(
                                    census.privateDepth(subscriber.privateQueue())
                                            .orElse(null),
                                    false,
                                    List.of(),
                                    family.dead()));
        } catch (BrokerException e) {
            if (e.kind() == BrokerException.Kind.UNREACHABLE && !e.isLocked()) {
                throw e;
            }
            // One queue that this user may not look at does not hide the others.
            return Optional.empty();
        }
    }
}
