package dev.warren.authoring.model;

import org.snakeyaml.engine.v2.nodes.Node;

/**
 * Something in a route file that the routes of other files may use too.
 *
 * @param name what routes call it, or empty if it applies to them unasked
 * @param key tells it from every other declaration in the folder
 * @param item the declaration alone, as an item of a route file
 */
public record Declaration(Kind kind, String name, String key, Node item) {

    /** In the order in which they must be made. */
    public enum Kind {
        BEAN,
        DATA_FORMAT,
        ERROR_HANDLER,
        CONFIGURATION,
        TEMPLATE
    }
}
