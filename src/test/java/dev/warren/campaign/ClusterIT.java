package dev.warren.campaign;

import static dev.warren.testing.BareClient.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.testing.BareClient;
import dev.warren.testing.RabbitCluster;
import dev.warren.testing.WarrenProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterIT {

    private static final String ROUTES = """
            - from:
                uri: spring-rabbitmq:default?queues=tasks&prefetchCount=5
                steps:
                  - delay: { constant: 5, asyncDelayed: false }
                  - setBody:
                      simple: "${body} by {{name}}"
                  - to: spring-rabbitmq:default?queues=done
            """;

    private static final int TASKS = 600;

    @Test
    void processesOnDifferentNodesShareTheWorkAlsoWhenTheLeaderDies(@TempDir Path folder) throws IOException {
        try (RabbitCluster cluster = RabbitCluster.start();
                WarrenProcess a = worker(folder, "a", cluster.url(0));
                WarrenProcess b = worker(folder, "b", cluster.url(1));
                WarrenProcess c = worker(folder, "c", cluster.url(2))) {
            assertShared(cluster, "before");

            cluster.leaderOf("tasks").kill();

            assertShared(cluster, "after");
            assertThat(List.of(a, b, c)).allMatch(WarrenProcess::isAlive);
        }
    }

    private static WarrenProcess worker(Path folder, String name, String url) throws IOException {
        return Load.run(Files.createDirectory(folder.resolve(name)), url, ROUTES)
                .property("name", name)
                .start();
    }

    private static void assertShared(RabbitCluster cluster, String prefix) {
        try (BareClient client = cluster.any().client()) {
            List<String> tasks =
                    IntStream.range(0, TASKS).mapToObj(n -> prefix + n).toList();
            // A count of consumers may include those of a dead node, so each process proves that it is there.
            Set<String> workers = new HashSet<>();
            eventually().ignoreExceptions().pollInSameThread().until(() -> {
                client.publish("tasks", "probe");
                client.poll("done")
                        .ifPresent(result -> workers.add(BareClient.text(result).split(" by ")[1]));
                return workers.size() == 3;
            });

            client.publishAll("tasks", tasks);

            Map<String, String> doneBy = new HashMap<>();
            while (doneBy.size() < TASKS) {
                String[] result = client.takeText("done").split(" by ");
                if (result[0].startsWith(prefix)) {
                    doneBy.put(result[0], result[1]);
                }
            }
            assertThat(doneBy).containsOnlyKeys(tasks).containsValues("a", "b", "c");
        }
    }
}
