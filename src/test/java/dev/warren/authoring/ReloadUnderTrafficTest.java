package dev.warren.authoring;

import static dev.warren.authoring.Running.soon;
import static dev.warren.authoring.Workspace.route;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.testing.BareClient;
import dev.warren.testing.RabbitNode;
import dev.warren.testing.Unchecked;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two hundred saves, a third of them broken, while numbered messages flow to a queue and to a fanout subscriber. */
class ReloadUnderTrafficTest {
    private static final long SEED = Long.getLong("seed", 4);
    private static final int EDITS = 200;
    private static final int WARM_UP_EDITS = 12;
    private static final int MOST_MESSAGES = 200_000;
    private static final long HEAP_SLACK = 4 << 20;
    /** The broker's pool grows and shrinks with the work that is running, so it has a bound and no fixed size. */
    private static final String POOL = "warren-N";

    private static final long MOST_POOLED = 12;

    private final Random random = new Random(SEED);
    private final Tally queue = new Tally();
    private final Tally subscriber = new Tally();
    private final AtomicInteger sent = new AtomicInteger();
    private final ThreadGroup group = new ThreadGroup("routes");
    private Workspace workspace;
    private Running running;
    private int version;

    /** How often each number has been processed. */
    public static final class Tally implements Processor {
        private final AtomicIntegerArray counts = new AtomicIntegerArray(MOST_MESSAGES);

        @Override
        public void process(Exchange exchange) {
            counts.incrementAndGet(Integer.parseInt(exchange.getMessage().getBody(String.class)));
        }

        List<Integer> notExactlyOnce(int sent) {
            return IntStream.range(0, sent)
                    .filter(n -> counts.get(n) != 1)
                    .boxed()
                    .toList();
        }
    }

    @Test
    void noMessageIsLostOrProcessedTwiceAndNothingLeaks(@TempDir Path root) throws Exception {
        ScheduledExecutorService publisher = Executors.newSingleThreadScheduledExecutor();
        // A node of its own, on which every channel is this test's.
        try (RabbitNode node = RabbitNode.start();
                BareClient client = node.client()) {
            client.call(channel -> channel.exchangeDeclare("taken", "topic", true));
            workspace = new Workspace(root).save("r.yaml", good());
            workspace.properties().put("warren.broker", node.url());
            try (Running started = startInOwnGroup()) {
                running = started;
                ScheduledFuture<?> traffic = publisher.scheduleWithFixedDelay(
                        () -> client.publish("news", "", String.valueOf(sent.getAndIncrement())),
                        0,
                        2,
                        TimeUnit.MILLISECONDS);
                edit(WARM_UP_EDITS);
                Map<String, Long> before = usage(node);
                assertThat(before).containsKeys("warren-reload", "warren-clock", "AMQP Connection N.N.N.N:N");
                long heapBefore = heap();

                edit(EDITS);

                soon().untilAsserted(() -> assertThat(usage(node)).isEqualTo(before));
                assertThat(threads().getOrDefault(POOL, 0L)).isLessThanOrEqualTo(MOST_POOLED);
                assertThat(heap() - heapBefore).isLessThan(HEAP_SLACK);
                assertThat(traffic.isDone()).as("the publisher failed").isFalse();
                publisher.shutdown();
                assertThat(publisher.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
                client.awaitDepth("jobs", 0);
                soon().until(() -> queue.counts.get(sent.get() - 1) > 0 && subscriber.counts.get(sent.get() - 1) > 0);
            }
            assertThat(sent.get()).isGreaterThan(EDITS);
            assertThat(queue.notExactlyOnce(sent.get()))
                    .as("on the queue, seed %d", SEED)
                    .isEmpty();
            assertThat(subscriber.notExactlyOnce(sent.get()))
                    .as("on the subscriber, seed %d", SEED)
                    .isEmpty();
            assertThat(client.depth("jobs") + client.depth("jobs.dead")).isZero();
        } finally {
            publisher.shutdownNow();
        }
    }

    /** A thread joins the group of the one that made it, which tells the routes' threads from those of other tests. */
    private Running startInOwnGroup() throws Exception {
        FutureTask<Running> start = new FutureTask<>(() -> new Running(workspace, context -> {
            context.getRegistry().bind("queue", queue);
            context.getRegistry().bind("subscriber", subscriber);
        }));
        new Thread(group, start).start();
        return start.get();
    }

    /** Ends with a good save, so that what is running is always alike when usage is measured. */
    private void edit(int count) {
        List<Integer> kinds = new ArrayList<>(IntStream.range(1, count).boxed().toList());
        Collections.shuffle(kinds, random);
        kinds.add(1);
        for (int kind : kinds) {
            String text = good();
            if (kind % 3 == 0) {
                String mark = "broken" + version;
                save(text + broken(kind / 3, mark));
                running.awaitError("r.yaml", mark);
            } else {
                save(text);
                running.awaitLive("worker", text);
            }
        }
    }

    private void save(String text) {
        if (random.nextBoolean()) {
            workspace.save("r.yaml", text);
        } else {
            Unchecked.run(() -> Files.writeString(workspace.root().resolve("r.yaml"), text));
        }
    }

    private String good() {
        String from = "spring-rabbitmq:news?exchangeType=fanout&prefetchCount=" + (random.nextInt(4) == 0 ? 5 : 50);
        String work = "{setHeader: {name: version, constant: %d}}, {delay: {constant: %d, asyncDelayed: false}}, "
                .formatted(++version, random.nextInt(2));
        return route("worker", from + "&queues=jobs", work + "{process: {ref: queue}}")
                + route("listener", from, work + "{to: 'direct:count'}")
                + route("count", "direct:count", "{process: {ref: subscriber}}");
    }

    /** Fails at parsing, in the checks, at its start or at the broker. */
    private static String broken(int kind, String mark) {
        return switch (kind % 4) {
            case 0 -> "- {%s: 1, %1$s: 2}\n".formatted(mark);
            case 1 -> route("extra", "timer:t?" + mark + "=1", "{log: x}");
            case 2 -> route("extra", "direct:extra", "{to: 'xslt:" + mark + ".xsl'}");
            default -> route(mark, "spring-rabbitmq:taken?exchangeType=fanout", "{log: x}");
        };
    }

    private Map<String, Long> usage(RabbitNode node) {
        Map<String, Long> usage = threads();
        usage.remove(POOL);
        usage.put("channels", node.ctl("list_channels", "-s", "number").lines().count());
        usage.put("queues", node.ctl("list_queues", "-s", "name").lines().count());
        return usage;
    }

    /** How many threads of each kind the routes have. The JDK starts and retires its shared ones as it likes. */
    private Map<String, Long> threads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> group.equals(thread.getThreadGroup()))
                .map(thread -> thread.getName().replaceAll("\\d+", "N"))
                .filter(name -> !name.startsWith("ForkJoinPool.commonPool") && !name.startsWith("CompletableFuture"))
                .collect(Collectors.groupingBy(name -> name, TreeMap::new, Collectors.counting()));
    }

    private static long heap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
