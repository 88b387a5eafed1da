package dev.warren.bench;

import static org.awaitility.Awaitility.await;

import dev.warren.bench.contenders.Callers;
import dev.warren.bench.contenders.Callers.Latency;
import dev.warren.bench.contenders.Plan;
import dev.warren.bench.contenders.Twist;
import dev.warren.bench.contenders.Work;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One contender in one job: its process, which lives through all rounds, and how a round is timed and checked. */
final class Trial {
    private static final String ARCHIVE = "classes.jsa";

    /** What Warren's launcher gives a short command beside its archive. */
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1";

    final Contender contender;
    final Plan plan;

    private final Job job;
    private final Stage stage;
    private final Path folder;
    private final List<String> arguments;
    private @Nullable Jvm process;

    Trial(Options options, Job job, Contender contender, Stage stage, Path folder) throws IOException {
        this.job = job;
        this.contender = contender;
        this.stage = stage;
        this.folder = Files.createDirectories(folder);
        plan = new Plan(
                job.work,
                job.twist,
                stage.venue.url(),
                job.name + "." + contender,
                job.name,
                options.count(job, contender),
                job.bytes,
                contender.consumers(),
                options.prefetch);
        arguments = new Commands(options, job, contender, plan, folder).prepare();
        stage.declare(plan.go(), "classic");
        for (String source : plan.sources()) {
            stage.declare(source);
        }
        if (job.twist == Twist.FAILING) {
            stage.declare(plan.dead());
        }
    }

    /** Whether each round is a new process. */
    boolean launches() {
        return job.work == Work.SEND || job.work == Work.PUBLISH_LINES;
    }

    /** PerfTest cannot be told to publish again, so it publishes for good and is frozen between its rounds. */
    private boolean floods() {
        return contender == Contender.PERFTEST && job.work == Work.PUBLISH;
    }

    void start() throws Exception {
        if (contender.hasArchive()) {
            launch(1, "-XX:ArchiveClassesAtExit=" + ARCHIVE);
        }
        if (launches()) {
            return;
        }
        Jvm jvm = new Jvm(arguments, folder, Redirect.PIPE);
        process = jvm;
        for (String source : plan.sources()) {
            Stage.await(jvm, "consumers", () -> stage.consumers(source), plan.consumers());
        }
        if (floods()) {
            flood(jvm, 1);
        } else if (job.work.awaitsGo()) {
            Stage.await(jvm, "consumers", () -> stage.consumers(plan.go()), 1);
        }
    }

    Sample round(int count) throws Exception {
        if (job.work == Work.SPLIT || job.work == Work.PUBLISH_LINES) {
            writeLines(count);
        }
        Jvm jvm = process;
        if (jvm == null) {
            return contender.hasArchive()
                    ? launch(count, "-Xshare:on", "-XX:SharedArchiveFile=" + ARCHIVE, QUICK_START)
                    : launch(count);
        }
        Sample sample = switch (job.work) {
            case RELAY, CONSUME -> backlog(jvm, count);
            case RELAY_ONE -> oneByOne(jvm, count);
            default -> floods() ? flood(jvm, count) : onGo(jvm, count);
        };
        jvm.awaitQuiet();
        return sample;
    }

    /** The process is frozen while its queue fills, so that the clock starts on a full queue and a warm JVM. */
    private Sample backlog(Jvm jvm, int count) throws Exception {
        String drawn = contender == Contender.WARREN_CONSOLE
                ? await("the console")
                        .atMost(Duration.ofMinutes(1))
                        .ignoreExceptions()
                        .until(OpenPage::load, Objects::nonNull)
                : null;
        jvm.freeze();
        stage.fill(plan, count);
        Map<String, BitSet> expected = expected(count);
        Clock clock = new Clock(stage, jvm.usage());
        jvm.thaw();
        Sample sample;
        try (OpenPage page = drawn == null ? null : new OpenPage(drawn)) {
            if (job.work == Work.CONSUME) {
                String source = plan.sources().get(0);
                Stage.await(jvm, "messages", () -> count - stage.depth(source), count);
            }
            awaitStored(jvm, expected);
            sample = clock.stop(jvm, count, null);
        }
        check(expected);
        return sample;
    }

    private Sample onGo(Jvm jvm, int count) throws Exception {
        Map<String, BitSet> expected = expected(count);
        Clock clock = new Clock(stage, jvm.usage());
        stage.go(plan, count);
        boolean reports = job.work == Work.CALL || job.work == Work.PUBLISH_ONE;
        Latency latency = reports ? Latency.parse(jvm.awaitLine(Callers.DONE)) : null;
        awaitStored(jvm, expected);
        Sample sample = clock.stop(jvm, count, latency);
        check(expected);
        return sample;
    }

    private Sample oneByOne(Jvm jvm, int count) throws Exception {
        String source = plan.sources().get(0);
        try (Arrivals arrivals =
                new Arrivals(job, plan, stage, plan.out(), expected(count).get(plan.out()))) {
            Clock clock = new Clock(stage, jvm.usage());
            Latency latency = Callers.time(1, count, number -> {
                stage.put(plan, source, number);
                arrivals.take();
            });
            return clock.stop(jvm, count, latency);
        }
    }

    private Sample flood(Jvm jvm, int count) throws Exception {
        Clock clock = new Clock(stage, jvm.usage());
        jvm.thaw();
        int stored = Stage.await(jvm, "messages", () -> stage.depth(plan.out()), count);
        Sample sample = clock.stop(jvm, stored, null);
        jvm.freeze();
        do {
            stage.purge(plan.out());
            Thread.sleep(300);
        } while (stage.depth(plan.out()) > 0);
        return sample;
    }

    private Sample launch(int count, String... jvmOptions) throws Exception {
        List<String> command = new ArrayList<>(List.of(jvmOptions));
        command.addAll(arguments);
        Map<String, BitSet> expected = expected(count);
        boolean send = job.work == Work.SEND;
        Sample sample;
        Clock clock = new Clock(stage, Usage.NONE);
        try (Jvm jvm = new Jvm(
                command,
                folder,
                send ? Redirect.PIPE : Redirect.from(folder.resolve(Plan.LINES).toFile()))) {
            if (send) {
                jvm.awaitLine("[x] Sent");
            } else {
                Stage.Gauge stored = () -> {
                    jvm.usage();
                    return stage.depth(plan.out());
                };
                Stage.await(jvm, "messages", stored, count);
            }
            sample = clock.stop(jvm, count, null);
        }
        check(expected);
        return sample;
    }

    private void writeLines(int count) throws IOException {
        Path lines = folder.resolve(Plan.LINES);
        Files.createDirectories(lines.getParent());
        try (OutputStream file = new BufferedOutputStream(Files.newOutputStream(lines))) {
            for (int number = 1; number <= count; number++) {
                file.write(plan.body(number));
                file.write('\n');
            }
        }
    }

    /** The numbers of the messages that each queue must hold after a round. */
    private Map<String, BitSet> expected(int count) {
        Map<String, BitSet> expected = new LinkedHashMap<>();
        if (job.work != Work.CONSUME && job.work != Work.CALL) {
            for (int number = 1; number <= count; number++) {
                for (String queue : Messages.fails(job.twist, number) ? List.of(plan.dead()) : stage.sinks) {
                    expected.computeIfAbsent(queue, name -> new BitSet()).set(number);
                }
            }
        }
        return expected;
    }

    private void awaitStored(Jvm jvm, Map<String, BitSet> expected) throws IOException, InterruptedException {
        for (String queue : expected.keySet()) {
            Stage.await(
                    jvm,
                    "messages",
                    () -> stage.depth(queue),
                    expected.get(queue).cardinality());
        }
    }

    private void check(Map<String, BitSet> expected) throws Exception {
        for (String queue : expected.keySet()) {
            try (Arrivals arrivals = new Arrivals(job, plan, stage, queue, expected.get(queue))) {
                arrivals.takeAll();
            }
            requireEmpty(queue);
        }
    }

    private void requireEmpty(String queue) throws IOException {
        int left = stage.depth(queue);
        if (left > 0) {
            throw new IllegalStateException(left + " messages are left in " + queue + ".");
        }
    }

    void stop() {
        if (process != null) {
            process.close();
            process = null;
        }
    }

    /** After {@link #stop}, the broker has put back whatever the contender took and never acked. */
    void requireAllAcked() throws IOException {
        for (String source : plan.sources()) {
            requireEmpty(source);
        }
    }
}
