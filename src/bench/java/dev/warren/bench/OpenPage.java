package dev.warren.bench;

import dev.warren.testing.Ports;
import dev.warren.testing.Unchecked;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Asks the console each second for what its page polls, and for the metrics. Closing throws if a request failed. */
final class OpenPage implements AutoCloseable {
    static final String PORT = String.valueOf(Ports.free());

    private static final List<String> PATHS = List.of("/api/topology", "/observe/metrics");

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final Future<?> polling =
            timer.scheduleAtFixedRate(() -> PATHS.forEach(OpenPage::fetch), 0, 1, TimeUnit.SECONDS);

    private static void fetch(String path) {
        Unchecked.run(() -> {
            try (InputStream answer =
                    URI.create("http://127.0.0.1:" + PORT + path).toURL().openStream()) {
                answer.transferTo(OutputStream.nullOutputStream());
            }
        });
    }

    @Override
    public void close() {
        boolean failed = polling.isDone();
        timer.shutdown();
        if (failed) {
            Unchecked.get(polling::get);
        }
    }
}
