package dev.warren.authoring.reload;

import dev.warren.authoring.model.RouteFile;
import dev.warren.authoring.source.Folder;
import dev.warren.authoring.source.InvalidFileException;
import dev.warren.authoring.source.Source;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns what editors do to files into edits, on a thread of its own. It compares whole listings and takes no event at
 * its word, so a save by rename, a save in place and a swapped link all look alike.
 */
final class Watcher implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(Watcher.class);
    /** How long the files must stay as they are. */
    private static final Duration QUIET = Duration.ofMillis(80);
    /** The same if one is gone or empty, as in the middle of a save. */
    private static final Duration GRACE = Duration.ofMillis(600);

    private final Inputs inputs;
    private final Consumer<List<Edit>> listener;
    private final Alarm alarm = new Alarm();
    private final Thread thread = new Thread(this::watch, "warren-reload");
    private Listing known;
    private String trouble = "";

    /** The files at one moment. */
    record Listing(Folder routes, Folder settings) {

        static Listing of(Inputs inputs) throws IOException {
            return new Listing(inputs.routes(), inputs.settings());
        }

        Map<String, String> stamps() {
            Map<String, String> stamps = new HashMap<>();
            files().forEach(file -> stamps.put(file.name(), file.stamp()));
            return stamps;
        }

        Stream<Folder.File> files() {
            return Stream.concat(routes.files().stream(), settings.files().stream());
        }

        List<Path> directories() {
            return Stream.concat(routes.directories().stream(), settings.directories().stream())
                    .toList();
        }
    }

    Watcher(Inputs inputs, Listing loaded, Consumer<List<Edit>> listener) {
        this.inputs = inputs;
        this.known = loaded;
        this.listener = listener;
        thread.setDaemon(true);
    }

    void start() {
        thread.start();
    }

    private void watch() {
        try {
            do {
                look();
            } while (alarm.await());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void look() throws InterruptedException {
        try {
            Listing listing = list();
            while (!listing.stamps().equals(known.stamps()) && alarm.pause(QUIET)) {
                List<Edit> edits = edits(listing);
                boolean unfinished = edits.stream().anyMatch(edit -> edit instanceof Edit.Emptied)
                        || !listing.stamps().keySet().containsAll(known.stamps().keySet());
                if (unfinished && !alarm.pause(GRACE)) {
                    return;
                }
                Listing again = list();
                if (again.stamps().equals(listing.stamps())) {
                    known = listing;
                    listener.accept(edits);
                    again = list();
                }
                listing = again;
            }
            trouble = "";
        } catch (IOException | RuntimeException e) {
            String why =
                    e instanceof NoSuchFileException gone ? "the folder " + gone.getFile() + " is gone" : e.toString();
            if (!trouble.equals(why)) {
                trouble = why;
                LOG.warn("Cannot follow the route files, so the routes run on as they are: {}", trouble);
            }
        }
    }

    private Listing list() throws IOException {
        Listing listing = Listing.of(inputs);
        alarm.cover(listing.directories());
        return listing;
    }

    private List<Edit> edits(Listing listing) {
        List<Edit> edits = new ArrayList<>();
        Map<String, String> before = known.stamps();
        listing.files()
                .filter(file -> !file.stamp().equals(before.get(file.name())))
                .forEach(file -> edits.add(
                        read(file, listing.settings.files().contains(file), before.containsKey(file.name()))));
        Map<String, String> now = listing.stamps();
        known.files()
                .filter(file -> !now.containsKey(file.name()))
                .forEach(file -> edits.add(
                        known.settings.files().contains(file)
                                ? new Edit.Settings(file.name())
                                : new Edit.Deleted(file.name())));
        return edits;
    }

    private static Edit read(Folder.File file, boolean settings, boolean existed) {
        try {
            Source source = file.get();
            if (existed && source.text().isBlank()) {
                return new Edit.Emptied(file.name());
            }
            return settings ? new Edit.Settings(file.name()) : new Edit.Saved(file.name(), RouteFile.parse(source));
        } catch (InvalidFileException e) {
            return new Edit.Unreadable(file.name(), e.problems());
        }
    }

    /** Waits for a reload that has begun, which an interrupt would leave half done. */
    @Override
    public void close() {
        alarm.close();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
