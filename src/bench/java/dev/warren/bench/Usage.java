package dev.warren.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;

/** What a JVM has used, as Linux reports it from outside. */
record Usage(double cpuSeconds, double compilerSeconds, double peakMegabytes) {
    static final Usage NONE = new Usage(0, 0, 0);

    private static final double TICKS_A_SECOND = 100;
    private static final int USER_TICKS = 11;
    private static final int SYSTEM_TICKS = 12;

    /** Gives {@link #NONE} for a process that has ended. */
    static Usage of(ProcessHandle process) {
        Path folder = Path.of("/proc", String.valueOf(process.pid()));
        try (Stream<Path> threads = Files.list(folder.resolve("task"))) {
            double peak = Files.readAllLines(folder.resolve("status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
                    .sum();
            return new Usage(
                    cpuSeconds(process),
                    threads.mapToDouble(Usage::compilerSeconds).sum(),
                    peak);
        } catch (IOException | UncheckedIOException ended) {
            return NONE;
        }
    }

    static double cpuSeconds(ProcessHandle process) {
        return process.info().totalCpuDuration().orElse(Duration.ZERO).toNanos() / 1e9;
    }

    private static double compilerSeconds(Path thread) {
        try {
            String stat = Files.readString(thread.resolve("stat"));
            if (!stat.contains(" CompilerThre")) {
                return 0;
            }
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
            return (Long.parseLong(fields[USER_TICKS]) + Long.parseLong(fields[SYSTEM_TICKS])) / TICKS_A_SECOND;
        } catch (IOException ended) {
            return 0;
        }
    }

    Usage since(Usage before) {
        return new Usage(
                cpuSeconds - before.cpuSeconds, Math.max(0, compilerSeconds - before.compilerSeconds), peakMegabytes);
    }
}
