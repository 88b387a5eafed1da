package dev.warren.bench;

import dev.warren.testing.Tether;
import dev.warren.testing.Unchecked;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A Java process, whose standard error goes to a file in its working folder. The driver's main thread calls it. */
final class Jvm implements AutoCloseable {
    private static final long PATIENCE_SECONDS = 120;
    private static final long QUIET_MILLIS = 60;
    private static final int MOST_QUIET_CHECKS = 50;
    /** A shell that is already running signals at once, which a new {@code kill} process would not. */
    private static final Process SHELL = Unchecked.get(new ProcessBuilder("sh")::start);

    private final Process process;
    private final Path log;
    private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();
    private final Thread reader;
    private Usage usage = Usage.NONE;

    Jvm(List<String> arguments, Path folder, Redirect input) {
        List<String> command = new ArrayList<>(arguments);
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        log = folder.resolve("stderr.log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectInput(input)
                .redirectError(log.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("WARREN_"));
        process = Tether.start(builder);
        BufferedReader output = process.inputReader();
        reader = new Thread(() -> output.lines().forEach(lines::add));
        reader.setDaemon(true);
        reader.start();
    }

    ProcessHandle handle() {
        return process.toHandle();
    }

    /** What it has used, or once it has ended, what it had used when last asked. */
    Usage usage() {
        Usage now = Usage.of(handle());
        if (now.peakMegabytes() > 0) {
            usage = now;
        }
        return usage;
    }

    /** Waits for the next line of standard output that contains the text. */
    String awaitLine(String text) throws InterruptedException {
        for (int silent = 0; silent < PATIENCE_SECONDS; ) {
            boolean more = reader.isAlive();
            String line = lines.poll(1, TimeUnit.SECONDS);
            if (line != null && line.contains(text)) {
                return line;
            }
            if (line == null) {
                silent += more ? 1 : PATIENCE_SECONDS;
            }
        }
        throw new IllegalStateException("It never printed '" + text.strip() + "'. See " + log);
    }

    void requireNoFailure() {
        if (!process.isAlive() && process.exitValue() != 0) {
            throw new IllegalStateException("It ended with status " + process.exitValue() + ". See " + log);
        }
    }

    /** Waits, for a few seconds at most, until its compiler and collector rest. */
    void awaitQuiet() throws InterruptedException {
        double before = -1;
        for (int check = 0; check < MOST_QUIET_CHECKS && Usage.cpuSeconds(handle()) - before > 0.015; check++) {
            before = Usage.cpuSeconds(handle());
            Thread.sleep(QUIET_MILLIS);
        }
    }

    void freeze() throws IOException {
        signal("STOP");
    }

    void thaw() throws IOException {
        signal("CONT");
    }

    private void signal(String name) throws IOException {
        if (process.isAlive()) {
            Writer shell = SHELL.outputWriter();
            shell.write("kill -" + name + " " + process.pid() + "; echo\n");
            shell.flush();
            SHELL.inputReader().readLine();
        }
    }

    /** Ends it in order, so that it can write a recording or an archive. */
    @Override
    public void close() {
        Unchecked.run(() -> {
            thaw();
            handle().destroy();
            if (!process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                handle().destroyForcibly();
                throw new IllegalStateException("It did not stop. See " + log);
            }
            reader.join();
            Files.write(log.resolveSibling("stdout.log"), lines);
        });
    }
}
