package dev.warren.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.MessageProperties;
import dev.warren.bench.contenders.Pipeline;
import dev.warren.bench.contenders.Plan;
import dev.warren.bench.contenders.Twist;
import dev.warren.testing.Unchecked;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;

/** A job's queues, and the driver's own connection to them. The contenders take turns, and share the sinks. */
final class Stage implements AutoCloseable {
    private static final long STALL_NANOS = TimeUnit.SECONDS.toNanos(30);
    private static final long SHORTEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
    private static final long LONGEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    final Venue venue;
    final Connection connection;
    final List<String> sinks;

    private final Job job;
    private final Channel channel;
    private final Pipeline pipeline;
    private final List<String> declared = new ArrayList<>();

    /** A number that grows as a contender works. */
    interface Gauge {
        int read() throws IOException;
    }

    Stage(Job job, Venue venue) throws IOException, TimeoutException {
        this.job = job;
        this.venue = venue;
        connection = venue.broker().connectionFactory().newConnection();
        channel = connection.createChannel();
        pipeline = new Pipeline(connection);
        sinks = IntStream.range(0, job.twist.sinks())
                .mapToObj(index -> index == 0 ? job.name : job.name + index)
                .toList();
        channel.exchangeDeclare(job.name, job.twist == Twist.TOPIC ? "topic" : "fanout", true);
        for (String sink : sinks) {
            declare(sink);
            for (int key = 0; key < (job.twist == Twist.TOPIC ? job.twist.keys() : 1); key++) {
                channel.queueBind(sink, job.name, "k" + key + ".*");
            }
        }
    }

    void declare(String queue) throws IOException {
        declare(queue, job.twist == Twist.CLASSIC ? "classic" : "quorum");
    }

    void declare(String queue, String type) throws IOException {
        channel.queueDeclare(queue, true, false, false, Map.of("x-queue-type", type));
        declared.add(queue);
    }

    /** Stores the messages numbered from 1, dealt out over the plan's sources. */
    void fill(Plan plan, int count) throws IOException {
        List<String> sources = plan.sources();
        for (int number = 1; number <= count; number++) {
            put(plan, sources.get(number % sources.size()), number);
        }
        pipeline.awaitConfirms();
    }

    void put(Plan plan, String queue, int number) throws IOException {
        BasicProperties properties = MessageProperties.PERSISTENT_BASIC
                .builder()
                .priority(null)
                .headers(Messages.headers(job.twist, number))
                .build();
        pipeline.publish("", queue, properties, plan.body(number));
    }

    void go(Plan plan, int count) throws IOException {
        channel.basicPublish(
                "",
                plan.go(),
                MessageProperties.TEXT_PLAIN,
                String.valueOf(count).getBytes(US_ASCII));
    }

    int depth(String queue) throws IOException {
        return channel.queueDeclarePassive(queue).getMessageCount();
    }

    int consumers(String queue) throws IOException {
        return channel.queueDeclarePassive(queue).getConsumerCount();
    }

    void purge(String queue) throws IOException {
        channel.queuePurge(queue);
    }

    /** Returns the reading that reached the goal. It looks seldom at first, and often near the expected end. */
    static int await(Jvm contender, String what, Gauge gauge, int goal) throws IOException, InterruptedException {
        long start = System.nanoTime();
        long moved = start;
        int last = 0;
        for (int value = gauge.read(); ; value = gauge.read()) {
            if (value >= goal) {
                return value;
            }
            long now = System.nanoTime();
            moved = value == last ? moved : now;
            last = value;
            contender.requireNoFailure();
            if (now - moved > STALL_NANOS) {
                throw new IllegalStateException("It stalled at " + value + " of " + goal + " " + what + ".");
            }
            double left = (now - start) * Math.min(0.5, value <= 0 ? 1 : (goal - value) / (3.0 * value));
            TimeUnit.NANOSECONDS.sleep(Math.max(SHORTEST_PAUSE_NANOS, Math.min(LONGEST_PAUSE_NANOS, (long) left)));
        }
    }

    @Override
    public void close() {
        Unchecked.run(() -> {
            try (connection) {
                for (String queue : declared) {
                    channel.queueDelete(queue);
                }
                channel.exchangeDelete(job.name);
            }
        });
    }
}
