package dev.warren.bench;

import static dev.warren.bench.Contender.BARE;
import static dev.warren.bench.Contender.CLOUD_STREAM;
import static dev.warren.bench.Contender.PERFTEST;
import static dev.warren.bench.Contender.STOCK;
import static dev.warren.bench.Contender.STOCK_16;
import static dev.warren.bench.Contender.STOCK_ARCHIVE;
import static dev.warren.bench.Contender.WARREN_ARCHIVE;
import static dev.warren.bench.Contender.WARREN_CONSOLE;
import static dev.warren.bench.Contender.WARREN_JAVA;
import static dev.warren.bench.Contender.WARREN_TENTH;
import static dev.warren.bench.Contender.WARREN_YAML;

import dev.warren.bench.contenders.Twist;
import dev.warren.bench.contenders.Work;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Every job, with its sizes and targets. */
final class Jobs {
    /** Ten times the work may take eleven times as long. */
    private static final double LINEAR = 10 / 11.0;
    /** The bare client counts as the limit only while it keeps up with PerfTest. */
    private static final double LIMIT = 0.9;

    private static final double WIDE = 0.5;

    private Jobs() {}

    static Map<String, List<Job>> byGroup() {
        Map<String, List<Job>> groups = new LinkedHashMap<>();
        groups.put("main", main());
        groups.put("wide", wide());
        groups.put("operating", operating());
        return groups;
    }

    private static List<Job> main() {
        return List.of(
                new Job("publish", "Confirmed publish", Work.PUBLISH, Twist.NONE)
                        .with(40_000, WARREN_YAML, WARREN_JAVA, BARE, PERFTEST)
                        .with(2_000, STOCK)
                        .target(15, STOCK)
                        .target(0.8, BARE)
                        .target(BARE, LIMIT, PERFTEST),
                new Job("relay", "Relay", Work.RELAY, Twist.NONE)
                        .with(25_000, WARREN_YAML, WARREN_JAVA, BARE)
                        .with(1_500, STOCK)
                        .with(6_000, STOCK_16)
                        .with(12_000, CLOUD_STREAM)
                        .target(15, STOCK)
                        .target(3, STOCK_16)
                        .target(2, CLOUD_STREAM)
                        .target(0.8, BARE),
                new Job("consume", "Consume and ack", Work.CONSUME, Twist.NONE)
                        .with(50_000, WARREN_YAML, WARREN_JAVA, BARE, PERFTEST)
                        .with(30_000, STOCK, CLOUD_STREAM)
                        .target(2, STOCK)
                        .target(2, CLOUD_STREAM)
                        .target(0.9, BARE)
                        .target(BARE, LIMIT, PERFTEST),
                new Job("rpc", "RPC, 64 callers", Work.CALL, Twist.MANY_CALLERS)
                        .with(15_000, WARREN_JAVA, BARE)
                        .with(4_000, STOCK)
                        .target(3, STOCK)
                        .target(0.7, BARE),
                new Job("publish-one", "One publish at a time", Work.PUBLISH_ONE, Twist.NONE)
                        .with(3_000, WARREN_JAVA, STOCK, BARE)
                        .latencyOf(STOCK),
                new Job("relay-one", "One relayed message at a time", Work.RELAY_ONE, Twist.NONE)
                        .with(1_500, WARREN_YAML, STOCK, BARE)
                        .latencyOf(STOCK),
                new Job("rpc-one", "One call at a time", Work.CALL, Twist.NONE)
                        .with(2_000, WARREN_JAVA, STOCK, BARE)
                        .latencyOf(STOCK),
                new Job("send", "`send`, from launch to confirm", Work.SEND, Twist.NONE)
                        .with(1, WARREN_YAML, WARREN_ARCHIVE, STOCK, STOCK_ARCHIVE)
                        .rounds(11)
                        .target(1, STOCK)
                        .target(WARREN_ARCHIVE, 2, STOCK));
    }

    private static List<Job> wide() {
        return List.of(
                relay("body-16", "16-byte bodies", Twist.NONE, 20_000).bytes(16),
                relay("body-64k", "64 KB bodies", Twist.NONE, 1_500).bytes(64 << 10),
                relay("body-8m", "8 MB bodies", Twist.NONE, 12).bytes(8 << 20).heap("512m"),
                relay("headers", "50 headers", Twist.HEADERS, 5_000),
                relay("classic", "classic queues", Twist.CLASSIC, 15_000),
                relay("fanout", "fanout to 10 queues", Twist.FANOUT, 5_000),
                relay("topic", "a topic with 1,000 bindings", Twist.TOPIC, 10_000),
                relay("keys", "`toD` over 10,000 keys", Twist.KEYS, 15_000),
                relay("routes", "200 routes", Twist.ROUTES, 40_000),
                relay("bursts", "a short burst on 200 routes", Twist.ROUTES, 10_000),
                relay("manual-ack", "manual ack", Twist.MANUAL_ACK, 15_000),
                relay("failing", "a tenth failing", Twist.FAILING, 15_000),
                relay("distant", "a broker 5 ms away", Twist.DISTANT, 10_000),
                relay("embedded", "the embedded broker", Twist.EMBEDDED, 3_000),
                new Job("fibonacci", "RPC, fib(1,000,000)", Work.CALL, Twist.FIBONACCI)
                        .with(5, WARREN_JAVA, BARE)
                        .target(WIDE, BARE),
                new Job("split", "`split` of a file's lines", Work.SPLIT, Twist.NONE)
                        .with(1_000_000, WARREN_YAML, BARE)
                        .with(100_000, WARREN_TENTH)
                        .bytes(64)
                        .heap("128m")
                        .rounds(1)
                        .target(WIDE, BARE)
                        .target(WARREN_YAML, LINEAR, WARREN_TENTH),
                new Job("tenfold", "Relay, ten times the backlog", Work.RELAY, Twist.NONE)
                        .with(200_000, WARREN_YAML)
                        .with(20_000, WARREN_TENTH)
                        .rounds(1)
                        .target(WARREN_YAML, LINEAR, WARREN_TENTH));
    }

    private static List<Job> operating() {
        return List.of(
                new Job("publish-lines", "`publish` of lines, from launch", Work.PUBLISH_LINES, Twist.NONE)
                        .with(1_000_000, WARREN_YAML, BARE)
                        .bytes(64)
                        .heap("128m")
                        .rounds(1)
                        .target(0.7, BARE),
                new Job("console", "Relay, with metrics and an open page", Work.RELAY, Twist.NONE)
                        .with(50_000, WARREN_YAML, WARREN_CONSOLE)
                        .rounds(5)
                        .target(WARREN_CONSOLE, 0.95, WARREN_YAML));
    }

    private static Job relay(String name, String title, Twist twist, int count) {
        return new Job(name, "Relay, " + title, Work.RELAY, twist)
                .with(count, WARREN_YAML, BARE)
                .target(WIDE, BARE);
    }
}
