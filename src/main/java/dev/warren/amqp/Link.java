package dev.warren.amqp;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ShutdownSignalException;
import com.rabbitmq.client.impl.AMQConnection;
import dev.warren.amqp.BrokerException.Kind;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One named connection, opened again when it is needed and has broken. Any thread may ask for it. After a failed
 * attempt every caller gets that failure until the backoff has passed, so that many routes make one attempt.
 */
final class Link {
    private static final Logger LOG = LoggerFactory.getLogger(Link.class);
    private static final int CLOSE_MILLIS = 2_000;

    private final Dialer dialer;
    private final String name;
    private final Threads threads;
    private final Outage outage;
    private final Backoff backoff = new Backoff();
    private volatile @Nullable Connection connection;
    private volatile @Nullable String blockedBy;
    private volatile @Nullable BrokerException failure;
    private volatile long dialledAt;
    private volatile boolean closed;
    private long nextAttempt;

    Link(Dialer dialer, String name, Threads threads, Outage outage) {
        this.dialer = dialer;
        this.name = name;
        this.threads = threads;
        this.outage = outage;
    }

    /** The open connection. A failure to connect is logged as an outage, unless it is a refusal, and thrown. */
    Connection connection() {
        try {
            return attempt();
        } catch (BrokerException e) {
            if (!closed && e.kind() == Kind.UNREACHABLE) {
                outage.begin(e, dialledAt);
            }
            throw e;
        }
    }

    /** The open connection, for a caller that reports a failure itself. */
    synchronized Connection attempt() {
        if (closed) {
            throw new BrokerException(Kind.UNREACHABLE, "Warren has stopped");
        }
        Connection current = connection;
        if (current != null && current.isOpen()) {
            return current;
        }
        BrokerException last = failure;
        if (last != null && System.nanoTime() - nextAttempt < 0) {
            throw last;
        }
        dialledAt = System.nanoTime();
        try {
            return adopt(dialer.dial(name, threads.pool()));
        } catch (BrokerException e) {
            failure = e;
            nextAttempt = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(backoff.nextMillis());
            throw e;
        }
    }

    private Connection adopt(Connection fresh) {
        connection = fresh;
        blockedBy = null;
        failure = null;
        backoff.reset();
        fresh.addBlockedListener(
                reason -> {
                    blockedBy = reason;
                    LOG.warn("The broker blocks publishing: {}. Sends wait; consumers go on.", reason);
                },
                () -> {
                    blockedBy = null;
                    LOG.info("The broker accepts publishing again.");
                });
        fresh.addShutdownListener(this::broke);
        outage.end(fresh.getAddress().getHostAddress() + ":" + fresh.getPort());
        if (closed) {
            close();
        }
        return fresh;
    }

    private void broke(ShutdownSignalException signal) {
        BrokerException cause = BrokerException.of("Lost the connection to the broker at " + dialer, signal);
        // Any other kind is the broker's answer to a command, which the command's caller reports.
        if (!closed && cause.kind() == Kind.UNREACHABLE) {
            outage.begin(cause, System.nanoTime());
        }
    }

    /** Opens a channel on the given connection of this link. */
    Channel channel(Connection on) {
        try {
            return on.openChannel()
                    .orElseThrow(() -> new BrokerException(
                            Kind.CONFLICT,
                            "All " + on.getChannelMax() + " channels of connection '" + name
                                    + "' are in use. Run fewer consumers, or raise the broker's channel_max."));
        } catch (IOException | ShutdownSignalException e) {
            throw BrokerException.of("Cannot open a channel", e);
        }
    }

    boolean isOpen() {
        Connection current = connection;
        return current != null && current.isOpen();
    }

    /** Why nothing can be published now, or null if something can. */
    @Nullable
    String obstacle() {
        if (isOpen()) {
            String reason = blockedBy;
            return reason == null ? null : "the broker blocks publishing: " + reason;
        }
        BrokerException last = failure;
        return last == null ? "not connected to the broker at " + dialer : last.getMessage();
    }

    /** Closes the connection within seconds, even if the broker no longer reads from it. */
    void close() {
        closed = true;
        Connection current = connection;
        if (current == null || !current.isOpen()) {
            return;
        }
        if (blockedBy == null) {
            CompletableFuture.runAsync(() -> current.abort(CLOSE_MILLIS), threads)
                    .completeOnTimeout(null, CLOSE_MILLIS, TimeUnit.MILLISECONDS)
                    .join();
        }
        cut(current);
    }

    /** Drops a connection without a goodbye. */
    static void cut(Connection connection) {
        if (connection instanceof AMQConnection plain) {
            plain.getFrameHandler().close();
        }
    }

    /** Closes a channel that may be closed already. The broker requeues what it has delivered there unacked. */
    static void close(Channel channel) {
        try {
            channel.abort();
        } catch (IOException e) {
            LOG.debug("Channel {} did not close cleanly", channel, e);
        }
    }
}
