package dev.warren.console;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.stream.IntStream;
import org.apache.camel.Exchange;
import org.apache.camel.Route;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.support.RoutePolicySupport;

/** Counts one route's exchanges, and times a sample of them. The route's threads count; any thread reads. */
final class Meter extends RoutePolicySupport {
    /** The upper bounds of the latency buckets, in seconds. */
    static final List<Double> BOUNDS = List.of(
            0.001,
            0.0025,
            0.005,
            0.01,
            0.025,
            0.05,
            0.1,
            0.25,
            0.5,
            1.0,
            2.5,
            5.0,
            10.0,
            30.0,
            60.0,
            Double.POSITIVE_INFINITY);

    /** So many exchanges are all timed. After them one in {@link #SAMPLE} is, and stands for that many. */
    private static final int ALL_TIMED = 1_000;

    private static final int SAMPLE = 16;

    private final RouteDefinition definition;
    private final String property;
    private final AtomicLong begun = new AtomicLong();
    private final AtomicLong done = new AtomicLong();
    private final AtomicLong failed = new AtomicLong();
    private final AtomicLongArray buckets = new AtomicLongArray(BOUNDS.size());
    private final DoubleAdder seconds = new DoubleAdder();

    private record Timing(long start, int weight) {}

    Meter(String route, RouteDefinition definition) {
        this.definition = definition;
        property = "CamelWarrenTiming." + route;
    }

    @Override
    public void onExchangeBegin(Route route, Exchange exchange) {
        if (begun.incrementAndGet() <= ALL_TIMED) {
            exchange.setProperty(property, new Timing(System.nanoTime(), 1));
        } else if (ThreadLocalRandom.current().nextInt(SAMPLE) == 0) {
            exchange.setProperty(property, new Timing(System.nanoTime(), SAMPLE));
        }
    }

    @Override
    public void onExchangeDone(Route route, Exchange exchange) {
        if (exchange.isFailed()) {
            failed.incrementAndGet();
        }
        if (exchange.removeProperty(property) instanceof Timing timing) {
            double took = (System.nanoTime() - timing.start()) / 1e9;
            int found = Collections.binarySearch(BOUNDS, took);
            buckets.addAndGet(found < 0 ? -found - 1 : found, timing.weight());
            seconds.add(took * timing.weight());
        }
        done.incrementAndGet();
    }

    /** What the route was built from, which a built route forgets. */
    RouteDefinition definition() {
        return definition;
    }

    long begun() {
        return begun.get();
    }

    long failed() {
        return failed.get();
    }

    long inFlight() {
        long ended = done.get();
        return Math.max(0, begun.get() - ended);
    }

    /** How many exchanges fell into each bucket. */
    List<Long> buckets() {
        return IntStream.range(0, BOUNDS.size()).mapToObj(buckets::get).toList();
    }

    /** The time that those took in all. */
    double seconds() {
        return seconds.sum();
    }
}
