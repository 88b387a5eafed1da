package dev.warren.amqp;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The body of a prefetched message that has not started. A prefetch counts messages, not bytes, so a backlog of large
 * ones could fill any heap. Past a share of it, bodies wait in temporary files, which nothing depends on: the messages
 * are unacked. Its delivery serialises the calls.
 */
public final class WaitingBody {
    /** Smaller bodies are bounded well enough by the prefetch. */
    public static final int LARGE_BYTES = 16 * 1024;

    private static final Logger LOG = LoggerFactory.getLogger(WaitingBody.class);
    /** One for the process, as the heap is. */
    private static final Room HEAP =
            new Room(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 6);

    private final int size;
    private final @Nullable RandomAccessFile file;
    private final @Nullable Path leftOver;

    private WaitingBody(int size, @Nullable RandomAccessFile file, @Nullable Path leftOver) {
        this.size = size;
        this.file = file;
        this.leftOver = leftOver;
    }

    /** Counts the body against the heap's share or writes it out. Null if neither can be done. */
    public static @Nullable WaitingBody of(byte[] body) {
        if (HEAP.tryEnter(body.length)) {
            return new WaitingBody(body.length, null, null);
        }
        try {
            return write(body);
        } catch (IOException e) {
            LOG.debug("A large body stays in memory", e);
            return null;
        }
    }

    private static WaitingBody write(byte[] body) throws IOException {
        Path path = Files.createTempFile("warren", ".body");
        RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw");
        // Where an open file can lose its name, not even a crash leaves it behind.
        WaitingBody written = new WaitingBody(body.length, file, path.toFile().delete() ? null : path);
        try {
            file.write(body);
        } catch (IOException e) {
            written.drop();
            throw e;
        }
        return written;
    }

    /** Whether the caller may let go of the body. */
    public boolean isOnDisk() {
        return file != null;
    }

    /** Ends the wait, and gives the body if it was on disk. */
    public byte @Nullable [] take() {
        try {
            if (file == null) {
                return null;
            }
            byte[] body = new byte[size];
            file.seek(0);
            file.readFully(body);
            return body;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            drop();
        }
    }

    /** Ends the wait of a body that is not needed any more. */
    public void drop() {
        if (file == null) {
            HEAP.leave(1, size);
            return;
        }
        try {
            file.close();
            if (leftOver != null) {
                Files.deleteIfExists(leftOver);
            }
        } catch (IOException e) {
            LOG.debug("A temporary file is left", e);
        }
    }
}
