package dev.warren.bench;

import java.util.function.ToDoubleFunction;

/** How many times as fast as a peer a contender should be. */
record Target(Contender contender, Contender peer, Measure measure, double least) {

    /** A way to be fast. More is better. */
    enum Measure {
        RATE("rate", Sample::rate),
        P50("p50", sample -> 1.0 / sample.latency().orElseThrow().p50()),
        P99("p99", sample -> 1.0 / sample.latency().orElseThrow().p99());

        final String label;
        final ToDoubleFunction<Sample> speed;

        Measure(String label, ToDoubleFunction<Sample> speed) {
            this.label = label;
            this.speed = speed;
        }
    }
}
