package dev.warren.amqp.operate;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ShutdownSignalException;
import dev.warren.amqp.BrokerException;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A channel for questions and answers, opened again after the broker has closed it for a refusal. For one thread. */
final class Session implements AutoCloseable {
    private final Supplier<Channel> opener;
    private @Nullable Channel channel;

    interface Request<T> {
        T on(Channel channel) throws IOException;
    }

    interface Order {
        void on(Channel channel) throws IOException;
    }

    Session(Supplier<Channel> opener) {
        this.opener = opener;
    }

    /** @param doing opens the message of the {@link BrokerException} that a failure becomes */
    <T> T ask(String doing, Request<T> request) {
        if (channel == null || !channel.isOpen()) {
            channel = opener.get();
        }
        return ask(channel, doing, request);
    }

    /** Asks on one given channel, as a delivery tag needs. */
    static <T> T ask(Channel channel, String doing, Request<T> request) {
        try {
            return request.on(channel);
        } catch (IOException | ShutdownSignalException | IllegalArgumentException e) {
            throw BrokerException.of(doing, e);
        }
    }

    static void tell(Channel channel, String doing, Order order) {
        ask(channel, doing, on -> {
            order.on(on);
            return true;
        });
    }

    /** The answer, or nothing if what was asked about does not exist. */
    <T> Optional<T> find(String what, Request<T> request) {
        try {
            return Optional.of(ask("Cannot look up " + what, request));
        } catch (BrokerException e) {
            if (e.isAbsence()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public void close() {
        if (channel != null) {
            close(channel);
        }
    }

    static void close(Channel channel) {
        try {
            channel.abort();
        } catch (IOException e) {
            throw BrokerException.of("Cannot close a channel", e);
        }
    }
}
