package dev.warren.bench;

import dev.warren.bench.contenders.Work;
import dev.warren.testing.RabbitNode;
import dev.warren.testing.Unchecked;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.springframework.util.FileSystemUtils;

/** Runs one job: starts and warms up each contender, and then lets them take turns. One that fails drops out. */
final class Heat {
    /** A JVM is warm after a round in which compiling took less than this part of its CPU time. */
    private static final double WARM = 0.1;

    private static final int LONGEST_WARMUP = 50_000;
    /** AMQP cannot show what is unacked, so a peer's last batch of acks gets a moment to go out. */
    private static final long LAST_ACKS_MILLIS = 400;

    private final Options options;
    private final Job job;
    private final Result result;

    private Heat(Options options, Job job) {
        this.options = options;
        this.job = job;
        result = new Result(job);
    }

    static Result run(Options options, Job job, RabbitNode rabbit) throws Exception {
        Heat heat = new Heat(options, job);
        Path folder = options.out.resolve(job.name).toAbsolutePath();
        FileSystemUtils.deleteRecursively(folder);
        try (Venue venue = Venue.open(job.twist, rabbit, folder);
                Stage stage = new Stage(job, venue)) {
            heat.run(stage, folder);
        }
        return heat.result;
    }

    private void run(Stage stage, Path folder) throws Exception {
        List<Trial> trials = new ArrayList<>();
        for (Contender contender : options.contenders(job)) {
            Trial trial = new Trial(options, job, contender, stage, folder.resolve(contender.toString()));
            trials.add(trial);
            attempt(stage, trial, () -> {
                trial.start();
                warmUp(trial);
            });
        }
        for (int round = 0; round < options.rounds(job); round++) {
            for (Trial trial : trials) {
                attempt(stage, trial, () -> {
                    Sample sample = round(trial, "round", trial.plan.count());
                    result.samples()
                            .computeIfAbsent(trial.contender, contender -> new ArrayList<>())
                            .add(sample);
                });
            }
            Collections.rotate(trials, -1);
        }
        Thread.sleep(LAST_ACKS_MILLIS);
        for (Trial trial : trials) {
            attempt(stage, trial, () -> {
                trial.stop();
                trial.requireAllAcked();
            });
        }
    }

    private void warmUp(Trial trial) throws Exception {
        // A timer's route has its count built in.
        int count = job.work == Work.PUBLISH ? trial.plan.count() : Math.min(trial.plan.count(), LONGEST_WARMUP);
        for (int round = 0; round < options.warmup; round++) {
            if (round(trial, "warm-up", count).compilerShare() < WARM || trial.launches()) {
                return;
            }
        }
    }

    private Sample round(Trial trial, String kind, int count) throws Exception {
        Sample sample = trial.round(count);
        System.err.printf(
                "%-14s %-15s %-8s %,9d in %6.2f s %,9.0f a second, %2.0f%% compiling%n",
                job.name,
                trial.contender,
                kind,
                sample.messages(),
                sample.seconds(),
                sample.rate(),
                100 * sample.compilerShare());
        return sample;
    }

    private void attempt(Stage stage, Trial trial, Unchecked.Action action) throws Exception {
        if (result.failures().containsKey(trial.contender)) {
            return;
        }
        try {
            Unchecked.run(action);
        } catch (IllegalStateException e) {
            result.failures().put(trial.contender, e.getMessage());
            result.samples().remove(trial.contender);
            trial.stop();
            for (String sink : stage.sinks) {
                stage.purge(sink);
            }
        }
    }
}
