package dev.warren.bench.contenders;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import java.io.IOException;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.Semaphore;

/** Publishes with a bounded number of open confirms. One thread publishes; confirms come on the connection's. */
public final class Pipeline {
    private final Channel channel;
    private final Semaphore window = new Semaphore(Plan.WINDOW);
    private final NavigableSet<Long> early = new TreeSet<>();
    private long confirmed;

    /** Hears that all publishes up to a number, counted from 1, are confirmed. */
    interface Progress {
        void reached(long number) throws IOException;
    }

    public Pipeline(Connection connection) throws IOException {
        this(connection, number -> {});
    }

    /** A nack is left open, so that the round stalls and fails. */
    Pipeline(Connection connection, Progress progress) throws IOException {
        channel = connection.createChannel();
        channel.confirmSelect();
        channel.addConfirmListener(
                (number, multiple) -> confirm(number, multiple, progress),
                (number, multiple) -> System.err.println("The broker refused publish " + number));
    }

    public void publish(String exchange, String key, BasicProperties properties, byte[] body) throws IOException {
        window.acquireUninterruptibly();
        channel.basicPublish(exchange, key, true, properties, body);
    }

    public void awaitConfirms() {
        window.acquireUninterruptibly(Plan.WINDOW);
        window.release(Plan.WINDOW);
    }

    private void confirm(long number, boolean multiple, Progress progress) throws IOException {
        long before = confirmed;
        if (multiple || number == confirmed + 1) {
            confirmed = Math.max(confirmed, number);
        } else {
            early.add(number);
        }
        while (!early.isEmpty() && early.first() <= confirmed + 1) {
            confirmed = Math.max(confirmed, early.pollFirst());
        }
        if (confirmed > before) {
            window.release((int) (confirmed - before));
            progress.reached(confirmed);
        }
    }
}
