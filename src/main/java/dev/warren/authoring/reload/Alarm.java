package dev.warren.authoring.reload;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import dev.warren.authoring.source.FileNames;
import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.camel.util.IOHelper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Wakes one thread when something happens in a directory, and each second in any case: network drives, some container
 * mounts and the targets of links send no events. Any thread may close it.
 */
final class Alarm implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(Alarm.class);
    private static final Duration PERIOD = Duration.ofSeconds(1);

    private final CountDownLatch closed = new CountDownLatch(1);
    private final @Nullable WatchService events = open();

    private static @Nullable WatchService open() {
        try {
            return FileSystems.getDefault().newWatchService();
        } catch (IOException e) {
            LOG.debug("No file events, so edits are seen within a second", e);
            return null;
        }
    }

    void cover(List<Path> directories) {
        for (Path directory : directories) {
            try {
                if (events != null) {
                    directory.register(events, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
                }
            } catch (IOException | ClosedWatchServiceException e) {
                LOG.debug("No file events from {}, so edits there are seen within a second", directory, e);
            }
        }
    }

    /** Waits until there may be something to see. False if this was closed. */
    boolean await() throws InterruptedException {
        if (events == null) {
            return pause(PERIOD);
        }
        long end = System.nanoTime() + PERIOD.toNanos();
        try {
            boolean news = false;
            while (!news && end - System.nanoTime() > 0) {
                WatchKey key = events.poll(end - System.nanoTime(), TimeUnit.NANOSECONDS);
                if (key != null) {
                    news = key.pollEvents().stream().anyMatch(Alarm::matters);
                    key.reset();
                }
            }
            return true;
        } catch (ClosedWatchServiceException e) {
            return false;
        }
    }

    /** A log that grows in the same directory does not. */
    private static boolean matters(WatchEvent<?> event) {
        String name = String.valueOf(event.context());
        return !event.kind().equals(ENTRY_MODIFY) || FileNames.isYaml(name) || name.endsWith(".properties");
    }

    /** Waits for so long. False if this was closed. */
    boolean pause(Duration time) throws InterruptedException {
        return !closed.await(time.toNanos(), TimeUnit.NANOSECONDS);
    }

    @Override
    public void close() {
        closed.countDown();
        if (events != null) {
            IOHelper.close(events);
        }
    }
}
