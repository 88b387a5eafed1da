package dev.warren.amqp;

import com.rabbitmq.client.Address;
import com.rabbitmq.client.AddressResolver;
import com.rabbitmq.client.AuthenticationFailureException;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.SocketConfigurators;
import com.rabbitmq.client.impl.ForgivingExceptionHandler;
import dev.warren.amqp.BrokerException.Kind;
import java.io.EOFException;
import java.io.IOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens connections to whichever node of a broker answers, starting with the one that answered last. */
public final class Dialer {
    private static final Logger LOG = LoggerFactory.getLogger(Dialer.class);
    private static final int CONNECT_MILLIS = 5_000;
    private static final int COMMAND_MILLIS = 20_000;
    private static final int HEARTBEAT_SECONDS = 10;
    /** One more than the highest {@code max_message_size} that RabbitMQ can be given. */
    private static final int BODY_BYTES = 512 * 1024 * 1024 + 1;

    private final ConnectionFactory factory;
    private final AddressResolver nodes;
    private final String place;
    private volatile int lastGood;

    private Dialer(ConnectionFactory factory, AddressResolver nodes, String place) {
        this.factory = factory;
        this.nodes = nodes;
        this.place = place;
        factory.setAutomaticRecoveryEnabled(false);
        factory.setChannelRpcTimeout(COMMAND_MILLIS);
        factory.setMaxInboundMessageBodySize(BODY_BYTES);
        factory.setExceptionHandler(new ForgivingExceptionHandler() {
            @Override
            public void handleUnexpectedConnectionDriverException(Connection connection, Throwable failure) {
                // The link reports the outage, once.
                LOG.debug("Connection {} broke", connection, failure);
            }
        });
    }

    /** Dials a URL. With {@code amqps://}, the broker's certificate and host name are verified. */
    public static Dialer of(BrokerUrl url, Tls tls) {
        ConnectionFactory factory = new BatchingConnection.Factory();
        factory.setUsername(url.username());
        factory.setPassword(url.password());
        factory.setVirtualHost(url.virtualHost());
        factory.setConnectionTimeout(CONNECT_MILLIS);
        factory.setRequestedHeartbeat(HEARTBEAT_SECONDS);
        if (url.tls()) {
            verify(factory, tls);
        } else if (tls.authorities() != null || tls.keyStore() != null) {
            throw new IllegalArgumentException(
                    "Certificates are configured, but " + url + " is not encrypted. Use an amqps:// URL.");
        }
        return new Dialer(factory, url::addresses, url.toString());
    }

    /**
     * Dials with a copy of an application's own settings. A factory that was only given an {@code amqps://} URI trusts
     * any certificate, so its TLS settings are kept only if it has also been told to verify host names.
     */
    public static Dialer of(ConnectionFactory settings, AddressResolver nodes, Tls tls) {
        ConnectionFactory factory = settings.clone();
        if (factory.isSSL() && factory.getSocketConfigurator().equals(SocketConfigurators.defaultConfigurator())) {
            verify(factory, tls);
        }
        return new Dialer(factory, nodes, "the connection factory's address");
    }

    private static void verify(ConnectionFactory factory, Tls tls) {
        factory.useSslProtocol(tls.context());
        factory.enableHostnameVerification();
    }

    /**
     * Makes one attempt at each node. Consumers of the connection are called on its I/O thread, and must not block.
     *
     * @param closer lets a connection close although its socket accepts no more bytes
     */
    Connection dial(String name, ExecutorService closer) {
        factory.setShutdownExecutor(closer);
        BrokerException failure = new BrokerException(Kind.UNREACHABLE, "No broker is known at " + place);
        try {
            List<Address> addresses = nodes.getAddresses();
            int first = lastGood;
            for (int i = 0; i < addresses.size(); i++) {
                int node = (first + i) % addresses.size();
                try {
                    Connection connection = factory.newConnection(new SameThread(), List.of(addresses.get(node)), name);
                    lastGood = node;
                    return connection;
                } catch (IOException | TimeoutException | RuntimeException e) {
                    failure = failure.kind() == Kind.REFUSED ? failure : explain(addresses.get(node), e);
                }
            }
        } catch (IOException e) {
            failure = BrokerException.of("Cannot resolve " + place, e);
        }
        throw failure;
    }

    private BrokerException explain(Address node, Exception failure) {
        String login = "The broker at " + node + " refused user '" + factory.getUsername() + "'";
        if (failure instanceof AuthenticationFailureException) {
            return new BrokerException(Kind.REFUSED, login + ". Check the user name and the password.");
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SSLException && !brokeOff(cause.getCause())) {
                return new BrokerException(
                        Kind.REFUSED,
                        "TLS with the broker at " + node + " failed: " + Causes.reason(cause)
                                + ". Check the host name, the port and the certificates (warren.tls.ca).");
            }
        }
        BrokerException refusal =
                BrokerException.of(login + " on virtual host '" + factory.getVirtualHost() + "'", failure);
        return refusal.kind() == Kind.UNREACHABLE
                ? new BrokerException(
                        Kind.UNREACHABLE, "No broker answers at " + node + " (" + Causes.reason(failure) + ")")
                : new BrokerException(Kind.REFUSED, String.valueOf(refusal.getMessage()));
    }

    private static boolean brokeOff(@Nullable Throwable cause) {
        return cause instanceof EOFException
                || cause instanceof SocketException
                || cause instanceof SocketTimeoutException;
    }

    /** The broker's address, with no password. */
    @Override
    public String toString() {
        return place;
    }

    /** Saves each delivery a trip through the client's thread pool. */
    private static final class SameThread extends AbstractExecutorService {
        @Override
        public void execute(Runnable task) {
            task.run();
        }

        @Override
        public void shutdown() {}

        @Override
        public List<Runnable> shutdownNow() {
            return List.of();
        }

        @Override
        public boolean isShutdown() {
            return false;
        }

        @Override
        public boolean isTerminated() {
            return false;
        }

        @Override
        public boolean awaitTermination(long timeout, TimeUnit unit) {
            return false;
        }
    }
}
