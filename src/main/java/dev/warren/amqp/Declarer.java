package dev.warren.amqp;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ShutdownSignalException;
import dev.warren.amqp.BrokerException.Kind;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Declares what is missing and adopts what exists, on a channel that it reopens after each refusal. For one thread. */
final class Declarer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Declarer.class);

    private final Link link;
    private final Set<String> said;
    private @Nullable Channel channel;

    private interface Command {
        void run(Channel channel) throws IOException;
    }

    /** @param said the notices that have been logged, so that none is repeated */
    Declarer(Link link, Set<String> said) {
        this.link = link;
        this.said = said;
    }

    /** @param compare whether to find out if an existing exchange differs */
    void declare(Topology.Exchange exchange, boolean compare) {
        String what = "exchange '" + exchange.name() + "'";
        boolean exists = exists(what, on -> on.exchangeDeclarePassive(exchange.name()));
        try {
            if (!exists || compare) {
                run(
                        "Cannot declare " + what,
                        on -> on.exchangeDeclare(
                                exchange.name(),
                                exchange.type(),
                                exchange.durable(),
                                exchange.autoDelete(),
                                exchange.arguments()));
            }
        } catch (BrokerException e) {
            if (exchange.typeMatters() && String.valueOf(e.getMessage()).contains("inequivalent arg 'type'")) {
                throw new BrokerException(
                        Kind.CONFLICT,
                        "The " + what + " exists and is not of type " + exchange.type() + " (" + difference(e)
                                + "). Change exchangeType, or use another exchange.");
            }
            adopt(what, exists, e);
        }
    }

    /** @param compare whether to find out if an existing queue differs */
    void declare(Topology.Queue queue, String name, boolean compare) {
        String what = "queue '" + name + "'";
        // An exclusive queue is ours if it exists at all, so asking would only put an error in the broker's log.
        boolean exists = !queue.exclusive() && exists(name);
        try {
            if (!exists || compare) {
                run(
                        "Cannot declare " + what,
                        on -> on.queueDeclare(
                                name, queue.durable(), queue.exclusive(), queue.autoDelete(), queue.arguments()));
            }
        } catch (BrokerException e) {
            adopt(what, exists, e);
        }
    }

    private void adopt(String what, boolean existed, BrokerException refusal) {
        // "Inequivalent" means that it exists, though another process may only just have declared it.
        boolean differs = String.valueOf(refusal.getMessage()).contains("inequivalent");
        if (!(existed || differs) || refusal.kind() == Kind.UNREACHABLE) {
            throw refusal;
        }
        if (refusal.kind() == Kind.CONFLICT && said.add(what)) {
            LOG.info("Adopting {} as it is, although it was declared otherwise ({}).", what, difference(refusal));
        }
    }

    private static String difference(BrokerException refusal) {
        return String.valueOf(refusal.getMessage())
                .replaceFirst(".*inequivalent arg ('[^']*').*(received .*)", "$1: $2");
    }

    boolean exists(String queue) {
        return consumers(queue) >= 0;
    }

    /** How many consumers a queue has, or -1 if it does not exist. */
    int consumers(String queue) {
        AtomicInteger count = new AtomicInteger(-1);
        exists(
                "queue '" + queue + "'",
                on -> count.set(on.queueDeclarePassive(queue).getConsumerCount()));
        return count.get();
    }

    private boolean exists(String what, Command passiveDeclare) {
        try {
            run("Cannot look up " + what, passiveDeclare);
            return true;
        } catch (BrokerException e) {
            if (e.isAbsence()) {
                return false;
            }
            throw e;
        }
    }

    void bind(Topology.Binding binding, String queue) {
        run(
                "Cannot bind queue '" + queue + "' to exchange '" + binding.exchange() + "'",
                on -> on.queueBind(queue, binding.exchange(), binding.key(), binding.arguments()));
    }

    void unbind(Topology.Binding binding, String queue) {
        run(
                "Cannot unbind queue '" + queue + "' from exchange '" + binding.exchange() + "'",
                on -> on.queueUnbind(queue, binding.exchange(), binding.key(), binding.arguments()));
    }

    void delete(String queue) {
        run("Cannot delete queue '" + queue + "'", on -> on.queueDelete(queue));
    }

    private void run(String doing, Command command) {
        if (channel == null || !channel.isOpen()) {
            channel = link.channel(link.connection());
        }
        try {
            command.run(channel);
        } catch (IOException | ShutdownSignalException | IllegalArgumentException e) {
            throw BrokerException.of(doing, e);
        }
    }

    @Override
    public void close() {
        if (channel != null) {
            Link.close(channel);
        }
    }
}
