package dev.warren.authoring.reload;

import dev.warren.authoring.model.RouteFile;
import dev.warren.authoring.source.Problem;
import java.util.List;

/** What has become of one file. */
sealed interface Edit {

    String name();

    record Saved(String name, RouteFile file) implements Edit {}

    record Deleted(String name) implements Edit {}

    /** A properties file was saved or deleted. */
    record Settings(String name) implements Edit {}

    record Unreadable(String name, List<Problem> problems) implements Edit {}

    /** A file has no text at all, as in the middle of a save. */
    record Emptied(String name) implements Edit {}
}
