package dev.warren.component;

import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a forward must know of a received message beyond its Camel headers. It travels as a header itself, so that it
 * goes wherever those go, and only a message that needs one has it.
 */
final class LastHop {
    static final String HEADER = "CamelWarrenLastHop";

    /** Told from what a route sets by identity, since the route may set an equal value and mean it. */
    private final Set<Object> received = Collections.newSetFromMap(new IdentityHashMap<>());
    /** Headers that Camel's map cannot hold: those named like Camel's own, and those that differ only in case. */
    private final Map<String, @Nullable Object> unseen = new HashMap<>();

    static LastHop in(Map<String, @Nullable Object> headers) {
        if (headers.get(HEADER) instanceof LastHop hop) {
            return hop;
        }
        LastHop hop = new LastHop();
        headers.put(HEADER, hop);
        return hop;
    }

    void received(Object value) {
        received.add(value);
    }

    boolean wasReceived(Object value) {
        return received.contains(value);
    }

    Map<String, @Nullable Object> unseen() {
        return unseen;
    }

    @Override
    public String toString() {
        return "LastHop" + unseen.keySet();
    }
}
