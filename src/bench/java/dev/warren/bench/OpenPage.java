package dev.warren.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.warren.testing.Ports;
import dev.warren.testing.Unchecked;
import java.io.InputStream;
import java.net.URI;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Polls the console as its page does, each second, and scrapes the metrics too. Closing throws if a request failed. */
final class OpenPage implements AutoCloseable {
    static final String PORT = String.valueOf(Ports.free());

    private static final Pattern VERSION = Pattern.compile("\"version\"\\s*:\\s*\"([^\"]*)\"");

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final Future<?> polling;

    /** @param drawn what {@link #load} gave */
    OpenPage(String drawn) {
        Runnable poll = () -> {
            state(drawn);
            fetch("/observe/metrics");
        };
        polling = timer.scheduleAtFixedRate(poll, 0, 1, TimeUnit.SECONDS);
    }

    /** Asks for the picture, as a page does once, and gives its version. */
    static String load() {
        return VERSION.matcher(state("")).results().findFirst().orElseThrow().group(1);
    }

    private static String state(String drawn) {
        return fetch("/console/api/state?drawn=" + drawn);
    }

    private static String fetch(String path) {
        return Unchecked.get(() -> {
            try (InputStream answer =
                    URI.create("http://127.0.0.1:" + PORT + path).toURL().openStream()) {
                return new String(answer.readAllBytes(), UTF_8);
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
