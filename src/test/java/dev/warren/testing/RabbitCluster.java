package dev.warren.testing;

import static dev.warren.testing.BareClient.eventually;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Three {@link RabbitNode}s in one cluster. A quorum queue declared on it has a member on each. */
public final class RabbitCluster implements AutoCloseable {

    private final List<RabbitNode> nodes =
            Stream.generate(RabbitNode::new).limit(3).toList();

    private RabbitCluster() {}

    /** Starts the nodes with these extra lines of {@code rabbitmq.conf}, and waits until they have found each other. */
    public static RabbitCluster start(String... config) {
        RabbitNode.assumeInstalled();
        RabbitCluster cluster = new RabbitCluster();
        try {
            cluster.form(List.of(config));
        } catch (RuntimeException e) {
            cluster.close();
            throw e;
        }
        return cluster;
    }

    /** A URL with these loopback ports, starting from the given one so that clients spread over the nodes. */
    public static String url(List<Integer> ports, int first) {
        return IntStream.range(0, ports.size())
                .mapToObj(i -> "127.0.0.1:" + ports.get((first + i) % ports.size()))
                .collect(Collectors.joining(",", "amqp://guest:guest@", ""));
    }

    /** A URL with every node's address, starting from the given node's. */
    public String url(int first) {
        return url(nodes.stream().map(RabbitNode::port).toList(), first);
    }

    public List<RabbitNode> nodes() {
        return nodes;
    }

    /** A node that is running. */
    public RabbitNode any() {
        return nodes.stream().filter(RabbitNode::isRunning).findFirst().orElseThrow();
    }

    /** The node that leads a quorum queue, once one does. */
    public RabbitNode leaderOf(String queue) {
        return eventually().until(() -> leaderNow(queue), Optional::isPresent).orElseThrow();
    }

    @Override
    public void close() {
        nodes.forEach(RabbitNode::close);
    }

    private Optional<RabbitNode> leaderNow(String queue) {
        List<String> leaders =
                any().ctl("list_queues", "name", "leader").lines().toList();
        return nodes.stream()
                .filter(node -> leaders.contains(queue + "\t" + node.name()))
                .findFirst();
    }

    private void form(List<String> extra) {
        List<String> config = new ArrayList<>(extra);
        config.add("cluster_formation.peer_discovery_backend = classic_config");
        for (RabbitNode node : nodes) {
            config.add("cluster_formation.classic_config.nodes." + node.port() + " = " + node.name());
        }
        for (RabbitNode node : nodes) {
            node.configure(config);
            node.launch();
        }
        nodes.forEach(RabbitNode::awaitListening);
        any().ctl("await_online_nodes", String.valueOf(nodes.size()), "--timeout", "120");
    }
}
