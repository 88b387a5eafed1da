package dev.warren.campaign;

import dev.warren.testing.BareClient;
import dev.warren.testing.RabbitCluster;
import dev.warren.testing.RabbitNode;
import dev.warren.testing.TcpProxy;
import dev.warren.testing.Unchecked;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;

/**
 * Does harm, one fault at a time, and undoes what an operator would. Kinds are dealt from a shuffled deck, so every
 * round has each once. The seed fixes their order, targets and lengths.
 */
final class Faults {

    enum Kind {
        KILL_PRODUCER,
        KILL_SERVICE,
        KILL_NODE,
        KILL_LEADER,
        CUT,
        STALL,
        /** The broker's confirms and deliveries are held back, and then lost with the connection. */
        LOSE_REPLIES,
        MEMORY_ALARM,
        DISK_ALARM,
        DELETE_BINDING
    }

    private final Random random;
    private final RabbitCluster cluster;
    private final List<TcpProxy> proxies;
    private final Fleet fleet;
    private final List<Kind> deck = new ArrayList<>();
    private final Map<Kind, Integer> done = new EnumMap<>(Kind.class);

    Faults(long seed, RabbitCluster cluster, List<TcpProxy> proxies, Fleet fleet) {
        random = new Random(seed);
        this.cluster = cluster;
        this.proxies = proxies;
        this.fleet = fleet;
    }

    Map<Kind, Integer> done() {
        return done;
    }

    int count() {
        return done.values().stream().mapToInt(Integer::intValue).sum();
    }

    /** Returns once the fault is over and the routes have had a moment of calm. */
    Kind next() {
        if (deck.isEmpty()) {
            deck.addAll(List.of(Kind.values()));
            Collections.shuffle(deck, random);
        }
        Kind kind = deck.remove(0);
        inflict(kind);
        done.merge(kind, 1, Integer::sum);
        linger();
        return kind;
    }

    private void inflict(Kind kind) {
        switch (kind) {
            case KILL_PRODUCER -> fleet.start(Fleet.PRODUCER);
            case KILL_SERVICE -> fleet.start(1 + random.nextInt(Fleet.SERVICES));
            case KILL_NODE -> killAndRestart(pick(cluster.nodes()));
            case KILL_LEADER -> killAndRestart(cluster.leaderOf(pick(List.of("orders", "tasks"))));
            case CUT -> proxies.forEach(TcpProxy::cut);
            case STALL -> {
                proxies.forEach(TcpProxy::stall);
                linger();
                proxies.forEach(TcpProxy::resume);
            }
            case LOSE_REPLIES -> {
                proxies.forEach(TcpProxy::stallReplies);
                linger();
                proxies.forEach(TcpProxy::refuse);
                proxies.forEach(TcpProxy::resume);
            }
            case MEMORY_ALARM -> alarm(pick(cluster.nodes())::memoryAlarm);
            case DISK_ALARM -> alarm(pick(cluster.nodes())::diskAlarm);
            case DELETE_BINDING -> unbind(pick(List.of("tasks", "calls")));
        }
    }

    private void killAndRestart(RabbitNode node) {
        node.kill();
        node.restart();
    }

    private void alarm(Consumer<Boolean> raised) {
        raised.accept(true);
        linger();
        raised.accept(false);
    }

    /** Nobody puts it back but the routes. */
    private void unbind(String queue) {
        try (BareClient client = cluster.any().client()) {
            client.call(channel -> channel.queueUnbind(queue, "jobs", queue));
        }
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private void linger() {
        Unchecked.run(() -> Thread.sleep(random.nextInt(1000, 2500)));
    }
}
