package dev.warren.cli;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.camel.util.FileUtil;

/**
 * The class-data archive that the launcher passes to the JVM, which then maps Warren's classes instead of loading them.
 * An archive suits one JVM and one jar, so it is made here, by a process that outlives the command that missed it. It
 * appears whole or not at all, and the JVM ignores one that does not suit. Without it a start is only slower.
 */
final class ClassData {
    /** The launcher's system property for where the archive belongs. */
    private static final String PROPERTY = "dev.warren.class-data";

    private static final Duration RETRY_AFTER = Duration.ofHours(1);
    private static final Duration PATIENCE = Duration.ofMinutes(5);
    /** The environment that a JVM needs. With the rest go the user's settings, which the rehearsal must not see. */
    private static final Set<String> KEPT =
            Set.of("PATH", "Path", "SystemRoot", "TEMP", "TMP", "LANG", "LC_ALL", "LC_CTYPE");

    private final Path archive;
    private final Path jar = Path.of(System.getProperty("java.class.path")).toAbsolutePath();

    private ClassData(String archive) {
        this.archive = Path.of(archive).toAbsolutePath();
    }

    /** Starts making the archive, if the launcher wants one and there is none for this JVM and jar. */
    static void renewIfNeeded() {
        String archive = System.getProperty(PROPERTY, "");
        try {
            if (!archive.isEmpty()) {
                new ClassData(archive).renew();
            }
        } catch (IOException | IllegalArgumentException unwritable) {
            // A read-only or full disk, or a path that this locale cannot spell, costs only the quick start.
        }
    }

    private void renew() throws IOException {
        Path stamp = beside(".for");
        String wanted = String.join(
                "\n",
                System.getProperty("java.home"),
                Runtime.version().toString(),
                jar.toString(),
                Long.toString(Files.size(jar)),
                Long.toString(Files.getLastModifiedTime(jar).toMillis()));
        if (Files.exists(stamp) && Files.readString(stamp).equals(wanted) && (Files.exists(archive) || isNew(stamp))) {
            return;
        }
        Files.createDirectories(archive.getParent());
        Files.deleteIfExists(archive);
        Files.writeString(stamp, wanted);
        java(archive.resolveSibling("."), ClassData.class.getName(), archive.toString());
    }

    private static boolean isNew(Path stamp) throws IOException {
        return Files.getLastModifiedTime(stamp).toInstant().plus(RETRY_AFTER).isAfter(Instant.now());
    }

    /** Makes the archive that the one argument names, unless another process is at it. */
    public static void main(String[] args) throws IOException, InterruptedException {
        ClassData data = new ClassData(args[0]);
        try (FileChannel file =
                        FileChannel.open(data.beside(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                FileLock lock = file.tryLock()) {
            if (lock != null) {
                data.make();
            }
        }
    }

    private void make() throws IOException, InterruptedException {
        Path work = beside(".work");
        FileUtil.removeDir(work.toFile());
        Files.createDirectories(work);
        try {
            if (succeeds(java(work, "-XX:DumpLoadedClassList=classes", Rehearsal.class.getName()))
                    && succeeds(java(
                            work, "-Xshare:dump", "-XX:SharedClassListFile=classes", "-XX:SharedArchiveFile=made"))) {
                try (FileChannel made = FileChannel.open(work.resolve("made"))) {
                    made.force(true);
                }
                Files.move(work.resolve("made"), archive, StandardCopyOption.ATOMIC_MOVE);
            }
        } finally {
            FileUtil.removeDir(work.toFile());
        }
    }

    private Process java(Path folder, String... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-cp", jar.toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD);
        builder.environment().keySet().retainAll(KEPT);
        return builder.start();
    }

    private static boolean succeeds(Process process) throws InterruptedException {
        try {
            return process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS) && process.exitValue() == 0;
        } finally {
            process.destroyForcibly();
        }
    }

    private Path beside(String suffix) {
        return archive.resolveSibling(archive.getFileName() + suffix);
    }
}
