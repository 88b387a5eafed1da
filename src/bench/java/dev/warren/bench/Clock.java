package dev.warren.bench;

import dev.warren.bench.contenders.Callers.Latency;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Times a round from its construction. */
final class Clock {
    private final ProcessHandle broker;
    private final Usage before;
    private final double brokerBefore;
    private final long start;

    Clock(Stage stage, Usage before) {
        this.before = before;
        broker = stage.venue.process();
        brokerBefore = Usage.cpuSeconds(broker);
        start = System.nanoTime();
    }

    Sample stop(Jvm contender, int messages, @Nullable Latency latency) {
        double seconds = (System.nanoTime() - start) / 1e9;
        return new Sample(
                messages,
                seconds,
                contender.usage().since(before),
                Usage.cpuSeconds(broker) - brokerBefore,
                Optional.ofNullable(latency));
    }
}
