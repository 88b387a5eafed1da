package dev.warren.embedded;

import dev.warren.embedded.EmbeddedBrokerException.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;

/**
 * A durable AMQP 0-9-1 broker inside this process, on loopback, with the login guest/guest and the virtual host
 * {@code /}. It prints nothing and has no shutdown hook, so that its owner can close it after its clients have drained.
 */
public final class EmbeddedBroker implements AutoCloseable {

    static final String HOST = "127.0.0.1";

    private final DataFolder data;
    private final Qpid qpid;
    private int port;
    private boolean closed;

    private EmbeddedBroker(DataFolder data) {
        this.data = data;
        qpid = new Qpid(data.store());
    }

    /**
     * Starts a broker, which accepts connections by the time that this returns.
     *
     * @param dataFolder where queues and messages are kept; created if need be
     * @param port the port, or 0 for a free one
     * @throws EmbeddedBrokerException if the port is busy, or the folder is locked or unusable
     */
    public static EmbeddedBroker start(Path dataFolder, int port) {
        EmbeddedBroker broker = new EmbeddedBroker(DataFolder.open(dataFolder));
        try {
            requireFree(port);
            broker.recover(dataFolder);
            broker.listen(port);
            return broker;
        } catch (RuntimeException e) {
            try {
                broker.close();
            } catch (RuntimeException alsoOnClose) {
                e.addSuppressed(alsoOnClose);
            }
            throw e;
        }
    }

    public int port() {
        return port;
    }

    /** The broker's URL. It holds no login, since guest/guest is every client's default. */
    public String url() {
        return "amqp://" + HOST + ":" + port;
    }

    /** Closes the connections and the store, and frees the port and the folder. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        try (data) {
            qpid.close();
            if (port != 0) {
                data.markStopped();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Tells in a moment what Qpid would tell only after it has started. */
    @SuppressWarnings("AddressSelection") // the host is an address
    private static void requireFree(int port) {
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(new InetSocketAddress(HOST, port));
        } catch (IOException e) {
            throw busy(port, e);
        }
    }

    private void recover(Path folder) {
        try {
            qpid.open(data.crashed());
            data.markRunning();
        } catch (IOException | RuntimeException e) {
            throw DataFolder.unusable(folder, "its store cannot be opened (" + rootCause(e) + ")", e);
        }
    }

    private void listen(int wanted) {
        try {
            port = qpid.listen(wanted);
        } catch (RuntimeException e) {
            throw busy(wanted, e);
        }
    }

    private static EmbeddedBrokerException busy(int port, Exception cause) {
        return new EmbeddedBrokerException(
                Kind.PORT_BUSY,
                "The embedded broker cannot listen on %s:%d (%s). Stop what uses that port, or choose another."
                        .formatted(HOST, port, rootCause(cause)),
                cause);
    }

    private static String rootCause(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause == null ? String.valueOf(failure.getMessage()) : rootCause(cause);
    }
}
