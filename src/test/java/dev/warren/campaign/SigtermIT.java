package dev.warren.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.testing.BareClient;
import dev.warren.testing.OnRabbit;
import dev.warren.testing.TestBroker;
import dev.warren.testing.WarrenCommand;
import dev.warren.testing.WarrenProcess;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@OnRabbit
class SigtermIT {

    private static final String ROUTES = """
            - from:
                uri: spring-rabbitmq:default?queues={{fast}}
                steps:
                  - to: spring-rabbitmq:default?routingKey={{relayed}}
            - from:
                uri: spring-rabbitmq:default?queues={{slow}}&concurrentConsumers=4&acknowledgeMode=MANUAL
                steps:
                  - to: spring-rabbitmq:default?routingKey={{begun}}
                  - delay: { constant: "{{work}}", asyncDelayed: false }
                  - to: warren:ack
            """;

    private static final int SIGTERMS = Load.sized(3, 20);
    private static final int BACKLOG = 30_000;
    private static final int TASKS = 2000;

    @Test
    void stoppingUnderLoadLosesNothingAndDoesNothingTwice(TestBroker broker, BareClient client, @TempDir Path folder) {
        Map<String, String> queues =
                Stream.of("fast", "relayed", "slow", "begun").collect(Collectors.toMap(name -> name, client::queue));
        IntFunction<WarrenProcess> start = workMillis -> {
            WarrenCommand command = Load.run(folder, broker.url(), ROUTES).property("work", workMillis);
            queues.forEach(command::property);
            return command.start();
        };
        String relayed = queues.get("relayed");
        String begun = queues.get("begun");
        Load.publish(client, queues.get("slow"), 0, TASKS, 256);
        int sent = 0;

        for (int round = 0; round < SIGTERMS; round++) {
            int before = client.depth(relayed);
            Load.publish(client, queues.get("fast"), sent, before + BACKLOG, 256);
            sent = before + BACKLOG;
            int tasksBefore = client.depth(begun);
            try (WarrenProcess warren = start.apply(500)) {
                Load.awaitDepth(client, begun, tasksBefore + 1, warren);
                Load.awaitDepth(client, relayed, before + 500, warren);
                warren.stop();
            }
            assertThat(client.depth(relayed)).as("the stop came under load").isLessThan(sent);
        }
        try (WarrenProcess warren = start.apply(0)) {
            Load.awaitDepth(client, relayed, sent, warren);
            Load.awaitDepth(client, begun, TASKS, warren);
            warren.stop();
        }

        assertThat(client.depth(queues.get("fast")) + client.depth(queues.get("slow")))
                .as("left behind")
                .isZero();
        Load.assertEachOnce(Load.takeAll(client, relayed), sent);
        Load.assertEachOnce(Load.takeAll(client, begun), TASKS);
    }
}
