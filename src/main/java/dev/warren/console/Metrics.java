package dev.warren.console;

import dev.warren.amqp.Tally;
import dev.warren.amqp.operate.Census;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/**
 * Warren's metrics, read from the routes' counters at each scrape. Labels are the ids and queue names of the routes
 * that run now, and never come from a message.
 */
final class Metrics implements MultiCollector {
    private static final long DEPTHS_MILLIS = 3_000;

    private final Watch watch;
    private final Depths depths;

    private Metrics(Watch watch, Depths depths) {
        this.watch = watch;
        this.depths = depths;
    }

    /** A registry with Warren's metrics and the JVM's. */
    static PrometheusMeterRegistry registry(Watch watch, Depths depths) {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        List.of(new JvmMemoryMetrics(), new JvmThreadMetrics(), new ProcessorMetrics(), new UptimeMetrics())
                .forEach(jvm -> jvm.bindTo(registry));
        registry.getPrometheusRegistry().register(new Metrics(watch, depths));
        return registry;
    }

    @Override
    public MetricSnapshots collect() {
        List<Watched> routes = watch.routes();
        List<MetricSnapshot> all = new ArrayList<>();
        for (Tally.Event event : Tally.Event.values()) {
            all.add(counter(
                    event.name().toLowerCase(Locale.ROOT),
                    help(event),
                    routes,
                    route -> route.tally().count(event)));
        }
        all.add(counter(
                "started",
                "Messages that entered the route",
                routes,
                route -> route.meter().begun()));
        all.add(counter(
                "failed",
                "Messages that left the route with an exception",
                routes,
                route -> route.meter().failed()));
        GaugeSnapshot.Builder inFlight =
                GaugeSnapshot.builder().name("warren_in_flight").help("Messages in the route now");
        HistogramSnapshot.Builder latency =
                HistogramSnapshot.builder().name("warren_latency_seconds").help("Time in the route, from a sample");
        for (Watched route : routes) {
            inFlight.dataPoint(point(labels(route), route.meter().inFlight()));
            latency.dataPoint(HistogramDataPointSnapshot.builder()
                    .labels(labels(route))
                    .classicHistogramBuckets(ClassicHistogramBuckets.of(
                            Meter.BOUNDS, route.meter().buckets()))
                    .sum(route.meter().seconds())
                    .build());
        }
        all.add(inFlight.build());
        all.add(latency.build());
        all.addAll(queues());
        return new MetricSnapshots(all);
    }

    private static String help(Tally.Event event) {
        return switch (event) {
            case PUBLISHED -> "Messages, requests and replies published";
            case CONFIRMED -> "Publishes that the broker confirmed";
            case RETURNED -> "Publishes that found no exchange or queue";
            case ACKED -> "Deliveries done and acked";
            case RETRIED -> "Deliveries set aside for another attempt";
            case PARKED -> "Deliveries parked as dead letters";
        };
    }

    private List<MetricSnapshot> queues() {
        // A route may consume another's dead queue, which then comes twice.
        Map<String, Census.Depth> queues = new TreeMap<>();
        depths.read(DEPTHS_MILLIS)
                .forEach((place, family) -> family.all()
                        .forEach(depth ->
                                // A private queue has a new name after each reconnect.
                                queues.put(
                                        place.isPrivate() && depth.equals(family.own())
                                                ? "warren." + place.name()
                                                : depth.name(),
                                        depth)));
        GaugeSnapshot.Builder messages =
                GaugeSnapshot.builder().name("warren_queue_depth").help("Messages ready in the queue");
        GaugeSnapshot.Builder consumers =
                GaugeSnapshot.builder().name("warren_queue_consumers").help("Consumers of the queue, in all processes");
        queues.forEach((name, depth) -> {
            messages.dataPoint(point(Labels.of("queue", name), depth.messages()));
            consumers.dataPoint(point(Labels.of("queue", name), depth.consumers()));
        });
        return List.of(messages.build(), consumers.build());
    }

    private static MetricSnapshot counter(
            String name, String help, List<Watched> routes, ToLongFunction<Watched> count) {
        CounterSnapshot.Builder counter =
                CounterSnapshot.builder().name("warren_" + name).help(help);
        routes.forEach(route -> counter.dataPoint(CounterDataPointSnapshot.builder()
                .labels(labels(route))
                .value((double) count.applyAsLong(route))
                .build()));
        return counter.build();
    }

    private static GaugeDataPointSnapshot point(Labels labels, long value) {
        return GaugeDataPointSnapshot.builder()
                .labels(labels)
                .value((double) value)
                .build();
    }

    private static Labels labels(Watched route) {
        return Labels.of("route", route.id());
    }
}
