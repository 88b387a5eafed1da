package dev.warren.amqp.operate;

import dev.warren.amqp.Broker;
import dev.warren.amqp.BrokerException;
import dev.warren.amqp.QueueNames;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The sole right to read a dead queue, among all of Warren's processes. Two readers would each see part of it, and
 * hand it back in another order. The right is an exclusive queue, which the broker takes from a process that dies.
 */
final class Turn implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Turn.class);
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final long PAUSE_MILLIS = 100;
    /** The broker lets one connection declare its exclusive queue many times, so threads take turns here. */
    private static final Set<String> TAKEN = ConcurrentHashMap.newKeySet();

    private final Session session;
    private final String name;
    private boolean declared;

    private Turn(Broker broker, String name) {
        this.session = new Session(broker::openChannel);
        this.name = name;
    }

    static Turn take(Broker broker, String queue) throws InterruptedException {
        Turn turn = new Turn(broker, QueueNames.lock(queue));
        long deadline = System.nanoTime() + PATIENCE_NANOS;
        while (!turn.tryToTake()) {
            if (System.nanoTime() - deadline > 0) {
                throw new IllegalStateException(
                        "Someone else is listing, replaying or purging '" + queue + "'. Try again when that is done.");
            }
            Thread.sleep(PAUSE_MILLIS);
        }
        return turn;
    }

    private boolean tryToTake() {
        if (!TAKEN.add(name)) {
            return false;
        }
        try {
            session.ask(
                    "Cannot declare queue '" + name + "'",
                    channel -> channel.queueDeclare(name, false, true, false, Map.of()));
            declared = true;
            return true;
        } catch (BrokerException e) {
            if (e.kind() == BrokerException.Kind.REFUSED) {
                // A user who may only read goes without. That risks the order, and no message.
                return true;
            }
            TAKEN.remove(name);
            if (e.isLocked()) {
                return false;
            }
            throw e;
        }
    }

    @Override
    public void close() {
        try (session) {
            if (declared) {
                session.ask("Cannot delete queue '" + name + "'", channel -> channel.queueDelete(name));
            }
        } catch (BrokerException e) {
            LOG.debug("The lock goes with its connection", e);
        } finally {
            TAKEN.remove(name);
        }
    }
}
