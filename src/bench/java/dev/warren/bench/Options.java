package dev.warren.bench;

import dev.warren.bench.contenders.Plan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How jobs are run. */
final class Options {
    @Option(
            names = "--contenders",
            split = ",",
            paramLabel = "NAME",
            description = "Only these, of: ${COMPLETION-CANDIDATES}.")
    List<Contender> contenders = new ArrayList<>();

    @Option(names = "--rounds", paramLabel = "N", description = "Timed rounds. Most jobs have 5.")
    @Nullable
    Integer rounds;

    @Option(names = "--warmup", paramLabel = "N", description = "The most warm-up rounds. Default: ${DEFAULT-VALUE}.")
    int warmup = 8;

    @Option(names = "--size", paramLabel = "FACTOR", description = "Multiplies the messages in a round.")
    double size = 1;

    @Option(names = "--prefetch", paramLabel = "N", description = "The peers' prefetch. Default: ${DEFAULT-VALUE}.")
    int prefetch = 250;

    @Option(names = "--jvm", paramLabel = "OPTION", description = "A JVM option for Warren's processes. Repeatable.")
    List<String> warrenJvm = new ArrayList<>();

    @Option(names = "--all-jvm", paramLabel = "OPTION", description = "A JVM option for every contender. Repeatable.")
    List<String> everyJvm = new ArrayList<>();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "For tables, chart and each contender's working folder. Default: ${DEFAULT-VALUE}.")
    Path out = Path.of("target", "bench", "results");

    List<Contender> contenders(Job job) {
        return job.counts.keySet().stream()
                .filter(contender -> contenders.isEmpty() || contenders.contains(contender))
                .toList();
    }

    int rounds(Job job) {
        return rounds == null ? job.rounds : rounds;
    }

    /** Whole batches where the job has that many, since PerfTest never acks a part of one. */
    int count(Job job, Contender contender) {
        int usual = job.counts.get(contender);
        int step = usual < Plan.ACK_BATCH ? 1 : Plan.ACK_BATCH;
        return usual == 1 ? 1 : step * (int) Math.max(1, Math.round(usual * size / step));
    }
}
