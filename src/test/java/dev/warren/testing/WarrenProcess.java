package dev.warren.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.awaitility.core.ConditionTimeoutException;

/** A process started by {@link WarrenCommand}, with all that it has printed. Closing it kills it. */
public final class WarrenProcess implements AutoCloseable {

    private final Process process;
    private final String arguments;
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final List<Thread> readers;

    WarrenProcess(Process process, String arguments) {
        this.process = process;
        this.arguments = arguments;
        readers = List.of(capture(process.getInputStream(), out), capture(process.getErrorStream(), err));
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** Standard output so far. */
    public String out() {
        return out.toString(UTF_8);
    }

    /** Removes and returns the whole lines of standard output so far, for a process that prints very many. */
    public List<String> takeOut() {
        synchronized (out) {
            byte[] bytes = out.toByteArray();
            int end = bytes.length;
            while (end > 0 && bytes[end - 1] != '\n') {
                end--;
            }
            out.reset();
            out.write(bytes, end, bytes.length - end);
            return new String(bytes, 0, end, UTF_8).lines().toList();
        }
    }

    /** Standard error so far. */
    public String err() {
        return err.toString(UTF_8);
    }

    /** Waits for a line of standard output that contains the text, and returns it. */
    public String awaitOut(String text) {
        return awaitOut(text, 1).get(0);
    }

    /** Waits for at least so many lines of standard output that contain the text, and returns them. */
    public List<String> awaitOut(String text, int count) {
        return awaitLines(this::out, text, count);
    }

    /** Waits for a line of standard error that contains the text, and returns it. */
    public String awaitErr(String text) {
        return awaitLines(this::err, text, 1).get(0);
    }

    public OutputStream stdin() {
        return process.getOutputStream();
    }

    /** Writes the text to standard input, and closes that. */
    public WarrenProcess input(String text) {
        Unchecked.run(() -> {
            try (OutputStream stdin = stdin()) {
                stdin.write(text.getBytes(UTF_8));
            }
        });
        return this;
    }

    /** Sends SIGTERM, and does not wait. */
    public void sigterm() {
        // Process.destroy would also close the pipes, and lose what is printed while stopping.
        process.toHandle().destroy();
    }

    /** Sends SIGTERM, waits for the end, and returns the exit status. */
    public int stop() {
        sigterm();
        return exitStatus();
    }

    /** {@code kill -9}, and waits for the end. */
    public void kill() {
        process.toHandle().destroyForcibly();
        exitStatus();
    }

    /** Waits for the end of the process and of its output. */
    public int exitStatus() {
        return exitStatus(BareClient.PATIENCE.multipliedBy(2));
    }

    public int exitStatus(Duration patience) {
        return Unchecked.get(() -> {
            if (!process.waitFor(patience.toMillis(), TimeUnit.MILLISECONDS)) {
                throw new AssertionError("Still running: " + this);
            }
            for (Thread reader : readers) {
                reader.join();
            }
            return process.exitValue();
        });
    }

    @Override
    public void close() {
        kill();
    }

    @Override
    public String toString() {
        return "warren " + arguments + "\n--- stdout\n" + tail(out()) + "--- stderr\n" + tail(err());
    }

    private List<String> awaitLines(Supplier<String> stream, String text, int count) {
        Supplier<List<String>> lines =
                () -> stream.get().lines().filter(line -> line.contains(text)).toList();
        String missing = "No " + (count == 1 ? "line" : count + " lines") + " with '" + text + "' from ";
        try {
            BareClient.eventually()
                    .until(() -> lines.get().size() >= count || readers.stream().noneMatch(Thread::isAlive));
        } catch (ConditionTimeoutException e) {
            throw new AssertionError(missing + this, e);
        }
        List<String> found = lines.get();
        if (found.size() < count) {
            throw new AssertionError(missing + "the ended " + this);
        }
        return found;
    }

    private static String tail(String text) {
        return text.substring(Math.max(0, text.length() - 8000));
    }

    private static Thread capture(InputStream from, OutputStream to) {
        Thread reader = new Thread(() -> Unchecked.run(() -> from.transferTo(to)), "warren-output");
        reader.setDaemon(true);
        reader.start();
        return reader;
    }
}
