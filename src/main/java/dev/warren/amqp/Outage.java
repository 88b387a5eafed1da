package dev.warren.amqp;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs the start and the end of an outage once, however many connections and routes notice it. Thread-safe. */
final class Outage {
    private static final Logger LOG = LoggerFactory.getLogger(Outage.class);

    private boolean ongoing;
    private long connectedAt = System.nanoTime();

    /** @param asOf the {@link System#nanoTime()} of this news, which is stale if a connection was made since */
    synchronized void begin(BrokerException cause, long asOf) {
        if (!ongoing && asOf - connectedAt >= 0) {
            ongoing = true;
            LOG.warn("{}. Trying again until the broker answers.", cause.getMessage());
        }
    }

    synchronized void end(String node) {
        connectedAt = System.nanoTime();
        if (ongoing) {
            ongoing = false;
            LOG.info("Connected to the broker at {}.", node);
        }
    }
}
