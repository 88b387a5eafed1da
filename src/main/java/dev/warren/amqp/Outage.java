package dev.warren.amqp;

import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs the start and the end of an outage once, however many connections and routes notice it. */
final class Outage {
    private static final Logger LOG = LoggerFactory.getLogger(Outage.class);

    private final AtomicBoolean ongoing = new AtomicBoolean();

    void begin(BrokerException cause) {
        if (ongoing.compareAndSet(false, true)) {
            LOG.warn("{}. Trying again until the broker answers.", cause.getMessage());
        }
    }

    void end(String node) {
        if (ongoing.compareAndSet(true, false)) {
            LOG.info("Connected to the broker at {}.", node);
        }
    }
}
