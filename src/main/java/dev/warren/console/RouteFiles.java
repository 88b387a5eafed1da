package dev.warren.console;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the console is told of the files that routes come from. Any thread may ask. */
public interface RouteFiles {

    /** A file's name, and the text of it that is running. */
    record Source(String file, String text) {}

    /** The file of a route, unless it is written in Java. */
    Optional<Source> sourceOf(String routeId);

    /** For each file whose last save is not in effect, the reasons. */
    Map<String, List<String>> errors();
}
