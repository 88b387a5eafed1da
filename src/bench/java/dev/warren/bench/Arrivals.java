package dev.warren.bench;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import dev.warren.bench.contenders.Plan;
import java.io.IOException;
import java.util.BitSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Empties a queue on the caller's thread, and throws unless just the expected messages come, each once and intact. */
final class Arrivals implements AutoCloseable {
    private static final int PREFETCH = 1_000;
    private static final long PATIENCE_SECONDS = 60;

    private final Job job;
    private final BitSet missing;
    private final boolean ordered;
    private final int[] lastOfSource;
    private final Channel channel;
    private final BlockingQueue<Delivery> deliveries = new LinkedBlockingQueue<>();

    Arrivals(Job job, Plan plan, Stage stage, String queue, BitSet expected) throws IOException {
        this.job = job;
        missing = (BitSet) expected.clone();
        ordered = plan.consumers() == 1;
        lastOfSource = new int[job.twist.sources()];
        channel = stage.connection.createChannel();
        channel.basicQos(PREFETCH);
        channel.basicConsume(queue, false, (tag, delivery) -> deliveries.add(delivery), tag -> {});
    }

    void takeAll() throws IOException, InterruptedException {
        while (!missing.isEmpty()) {
            take();
        }
    }

    void take() throws IOException, InterruptedException {
        Delivery delivery = deliveries.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
        if (delivery == null) {
            throw new IllegalStateException("Message " + missing.nextSetBit(0) + " never arrived.");
        }
        int number = Messages.number(delivery.getBody());
        int source = number % lastOfSource.length;
        require(missing.get(number), number, "came twice, or to the wrong queue");
        require(!ordered || number > lastOfSource[source], number, "came out of order");
        require(Messages.isIntact(job, delivery), number, "was changed on the way");
        lastOfSource[source] = number;
        missing.clear(number);
        long tag = delivery.getEnvelope().getDeliveryTag();
        if (missing.isEmpty() || tag % (PREFETCH / 4) == 0) {
            channel.basicAck(tag, true);
        }
    }

    private static void require(boolean condition, int number, String otherwise) {
        if (!condition) {
            throw new IllegalStateException("Message " + number + " " + otherwise + ".");
        }
    }

    @Override
    public void close() throws IOException, TimeoutException {
        channel.close();
    }
}
