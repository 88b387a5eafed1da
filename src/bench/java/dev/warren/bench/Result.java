package dev.warren.bench;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** A job's timed rounds, and why any contender has none. */
record Result(Job job, Map<Contender, List<Sample>> samples, Map<Contender, String> failures) {

    Result(Job job) {
        this(job, new EnumMap<>(Contender.class), new EnumMap<>(Contender.class));
    }

    double median(Contender contender, ToDoubleFunction<Sample> figure) {
        double[] sorted = sorted(contender, figure);
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    double[] sorted(Contender contender, ToDoubleFunction<Sample> figure) {
        return samples.get(contender).stream().mapToDouble(figure).sorted().toArray();
    }

    /** The targets whose two contenders both ran. */
    List<Target> targets() {
        return job.targets.stream()
                .filter(target -> samples.containsKey(target.contender()) && samples.containsKey(target.peer()))
                .toList();
    }

    double ratio(Target target) {
        return median(target.contender(), target.measure().speed) / median(target.peer(), target.measure().speed);
    }
}
