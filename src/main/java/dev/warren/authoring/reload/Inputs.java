package dev.warren.authoring.reload;

import dev.warren.authoring.source.Folder;
import java.io.IOException;
import java.util.Set;
import java.util.function.Predicate;

/** The files that running routes are made from. Only the reloading thread calls this, once the routes run. */
public interface Inputs {

    /** The route files as they are now. */
    Folder routes() throws IOException;

    /** The properties files as they are now. */
    Folder settings() throws IOException;

    /**
     * Has the context's properties read from their files again.
     *
     * @param frozen the keys that keep their old values
     * @throws RuntimeException with a message for the user, if a file is invalid; nothing has then changed
     */
    Reread rereadSettings(Predicate<String> frozen);

    /**
     * Settings that have been read again.
     *
     * @param changed the keys that the files now give otherwise, frozen or not
     */
    record Reread(Set<String> changed, Runnable undo) {}
}
