package dev.warren.testing;

import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import org.junit.jupiter.api.condition.OS;

/** Starts processes that cannot outlive this JVM. */
public final class Tether {

    private Tether() {}

    /**
     * Starts the process beside a shell that reads a pipe from this JVM and kills the process if the pipe closes.
     * Unlike a shutdown hook, that also works when the JVM itself is killed.
     */
    public static Process start(ProcessBuilder builder) {
        Process process = Unchecked.get(builder::start);
        if (OS.WINDOWS.isCurrentOs()) {
            Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
            return process;
        }
        String script = "trap '' INT TERM HUP; read released || kill -9 " + process.pid();
        Process watcher = Unchecked.get(new ProcessBuilder("sh", "-c", script)
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)::start);
        process.onExit()
                .thenRun(() -> Unchecked.run(() -> {
                    try (OutputStream pipe = watcher.getOutputStream()) {
                        pipe.write('\n');
                    }
                }));
        return process;
    }
}
