package dev.warren.bench;

import dev.warren.bench.Target.Measure;
import dev.warren.bench.contenders.Twist;
import dev.warren.bench.contenders.Work;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** A row of the benchmark. {@link Jobs} builds each once. */
final class Job {
    final String name;
    final String title;
    final Work work;
    final Twist twist;
    /** The messages in a round. A slow contender gets fewer, so that all rounds take a like time. */
    final Map<Contender, Integer> counts = new EnumMap<>(Contender.class);

    final List<Target> targets = new ArrayList<>();
    int bytes = 256;
    int rounds = 5;
    String heap = "256m";

    Job(String name, String title, Work work, Twist twist) {
        this.name = name;
        this.title = title;
        this.work = work;
        this.twist = twist;
    }

    Job with(int count, Contender... contenders) {
        for (Contender contender : contenders) {
            counts.put(contender, count);
        }
        return this;
    }

    Job bytes(int size) {
        bytes = size;
        return this;
    }

    Job rounds(int count) {
        rounds = count;
        return this;
    }

    Job heap(String size) {
        heap = size;
        return this;
    }

    /** A target for the rates of Warren's YAML and Java routes. */
    Job target(double least, Contender peer) {
        return target(Measure.RATE, least, peer);
    }

    Job target(Contender contender, double least, Contender peer) {
        targets.add(new Target(contender, peer, Measure.RATE, least));
        return this;
    }

    private Job target(Measure measure, double least, Contender peer) {
        targets.add(new Target(Contender.WARREN_YAML, peer, measure, least));
        targets.add(new Target(Contender.WARREN_JAVA, peer, measure, least));
        return this;
    }

    Job latencyOf(Contender peer) {
        return target(Measure.P50, 1, peer).target(Measure.P99, 1, peer);
    }
}
