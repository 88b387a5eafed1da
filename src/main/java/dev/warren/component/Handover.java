package dev.warren.component;

/** The time in which routes are replaced. See {@link WarrenComponent#handover}. */
public interface Handover extends AutoCloseable {
    /**
     * Lets the routes that now exist work, closes the channels and private queues that none of them took over, and
     * removes the bindings that they no longer ask for.
     */
    @Override
    void close();
}
