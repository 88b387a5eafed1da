package dev.warren.embedded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.warren.embedded.EmbeddedBrokerException.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.qpid.server.util.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * The broker's folder, locked for one broker at a time. Beside {@code store} and {@code lock} it holds {@code format},
 * the version of this layout, and a marker while the store is {@code unfinished} or the broker is {@code running}.
 */
final class DataFolder implements AutoCloseable {

    private static final String FORMAT = "1";

    /** Closing a second channel to the lock file would release the lock that this process holds through the first. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel lock;

    private DataFolder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    static DataFolder open(Path folder) {
        try {
            DataFolder data = lock(Files.createDirectories(folder).toRealPath());
            try {
                data.prepare();
            } catch (IOException | RuntimeException e) {
                data.close();
                throw e;
            }
            return data;
        } catch (FileAlreadyExistsException e) {
            throw unusable(folder, e.getFile() + " is not a folder", e);
        } catch (AccessDeniedException e) {
            throw unusable(folder, "no permission to write " + e.getFile(), e);
        } catch (IOException e) {
            throw unusable(folder, String.valueOf(e.getMessage()), e);
        }
    }

    static EmbeddedBrokerException unusable(Path folder, String reason, @Nullable Throwable cause) {
        return new EmbeddedBrokerException(
                Kind.FOLDER_UNUSABLE,
                "The embedded broker cannot keep its data in %s: %s. Put that right, or use another folder."
                        .formatted(folder, reason),
                cause);
    }

    Path store() {
        return path.resolve("store");
    }

    /** Whether the last broker here ended without closing. */
    boolean crashed() {
        return Files.exists(path.resolve("running"));
    }

    void markRunning() throws IOException {
        Files.deleteIfExists(path.resolve("unfinished"));
        Files.writeString(path.resolve("running"), "", CREATE, WRITE, SYNC);
    }

    void markStopped() throws IOException {
        Files.deleteIfExists(path.resolve("running"));
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            HELD.remove(path);
        }
    }

    private static DataFolder lock(Path path) throws IOException {
        if (HELD.add(path)) {
            try {
                FileChannel channel = FileChannel.open(path.resolve("lock"), CREATE, WRITE);
                if (channel.tryLock() != null) {
                    return new DataFolder(path, channel);
                }
                channel.close();
            } catch (IOException e) {
                HELD.remove(path);
                throw e;
            }
            HELD.remove(path);
        }
        throw new EmbeddedBrokerException(
                Kind.FOLDER_LOCKED,
                "Another embedded broker is using " + path + ". Stop it, connect to it, or use another folder.",
                null);
    }

    private void prepare() throws IOException {
        // The path becomes part of a JDBC URL and of Qpid's settings, which give these a meaning.
        if (path.toString().contains(";") || path.toString().contains("${")) {
            throw unusable(path, "its path contains ';' or '${'", null);
        }
        Path format = path.resolve("format");
        if (Files.notExists(format)) {
            Files.writeString(format, FORMAT + "\n", CREATE, WRITE, SYNC);
        }
        if (!Files.readString(format, ISO_8859_1).strip().equals(FORMAT)) {
            throw unusable(path, "it was written by another version of Warren, and is not of format " + FORMAT, null);
        }
        // A store whose creation was interrupted cannot be opened, and has never held a message.
        if (Files.exists(path.resolve("unfinished"))) {
            FileUtils.delete(store().toFile(), true);
        } else if (Files.notExists(store())) {
            Files.createFile(path.resolve("unfinished"));
        }
    }
}
