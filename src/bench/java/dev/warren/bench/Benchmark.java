package dev.warren.bench;

import dev.warren.testing.RabbitNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The benchmark's command. It fails when a contender loses a message or breaks, and never for a time. */
@Command(name = "src/bench/run", description = "Time Warren and its peers on a RabbitMQ node of its own.")
public final class Benchmark implements Callable<Integer> {
    private static final List<String> CHARTED = List.of("publish", "relay", "consume", "rpc");

    private final Map<String, List<Job>> groups = Jobs.byGroup();

    @Parameters(paramLabel = "JOB", defaultValue = "main", description = "Jobs or groups. Default: main.")
    private List<String> names = new ArrayList<>();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Mixin
    private Options options = new Options();

    @Option(names = "--help", usageHelp = true, description = "Show this, and the jobs.")
    private boolean help;

    private Benchmark() {}

    public static void main(String[] arguments) {
        Benchmark benchmark = new Benchmark();
        CommandLine line = new CommandLine(benchmark);
        line.getCommandSpec().usageMessage().footer(benchmark.catalogue());
        System.exit(line.execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        List<Job> jobs = names.stream()
                .flatMap(name -> named(name).stream())
                .distinct()
                .filter(job -> !options.contenders(job).isEmpty())
                .toList();
        if (jobs.isEmpty()) {
            throw wrongUsage("None of those contenders does any of those jobs.");
        }
        if (options.size <= 0 || (options.rounds != null && options.rounds < 1)) {
            throw wrongUsage("--size and --rounds must be more than 0.");
        }
        List<Result> results = new ArrayList<>();
        try (RabbitNode rabbit = RabbitNode.start()) {
            for (Job job : jobs) {
                Result result = Heat.run(options, job, rabbit);
                results.add(result);
                System.out.println("\n" + Tables.figures(result));
                write(results);
            }
        }
        System.out.println(Tables.targets(results) + "\nThe tables and the chart are in " + options.out);
        return results.stream().allMatch(result -> result.failures().isEmpty()) ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private void write(List<Result> results) throws IOException {
        String figures = results.stream().map(Tables::figures).collect(Collectors.joining("\n"));
        Files.writeString(options.out.resolve("results.md"), Tables.targets(results) + "\n" + figures);
        List<Result> headline = results.stream()
                .filter(result -> CHARTED.contains(result.job().name))
                .toList();
        Files.writeString(options.out.resolve("performance.svg"), Chart.of(headline.isEmpty() ? results : headline));
    }

    private List<Job> named(String name) {
        List<Job> jobs = groups.getOrDefault(
                name,
                groups.values().stream()
                        .flatMap(List::stream)
                        .filter(job -> job.name.equals(name))
                        .toList());
        if (jobs.isEmpty()) {
            throw wrongUsage("There is no job or group '" + name + "'.");
        }
        return jobs;
    }

    private ParameterException wrongUsage(String message) {
        return new ParameterException(spec.commandLine(), message);
    }

    private String[] catalogue() {
        return groups.entrySet().stream()
                .map(group -> group.getValue().stream()
                        .map(job -> job.name)
                        .collect(Collectors.joining(" ", "%n" + group.getKey() + ": ", "")))
                .toArray(String[]::new);
    }
}
