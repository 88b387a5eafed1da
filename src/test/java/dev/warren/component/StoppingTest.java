package dev.warren.component;

import static dev.warren.testing.BareClient.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.testing.OnBothBrokers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@OnBothBrokers
class StoppingTest extends OnBroker {
    private static final String WORKER = """
            - route:
                id: worker
                from:
                  uri: spring-rabbitmq:%s
                  steps:
                    - process: {ref: work}
            """;

    private final Semaphore mayFinish = new Semaphore(0);

    @BeforeEach
    void slowWork() {
        step("work", message -> {
            seen.add(message.getMessage().getBody(String.class));
            mayFinish.acquire();
        });
    }

    private void stopDuringWork(CamelContext camel) {
        CompletableFuture<Void> stopped = CompletableFuture.runAsync(camel::stop);
        eventually().pollInterval(Duration.ofMillis(5)).until(() -> !isConsuming(camel, "worker"));
        mayFinish.release();
        stopped.join();
    }

    @Test
    void runningWorkFinishesOnceAndTheBacklogStaysQueued() {
        CamelContext camel = run(WORKER.formatted("default?queues={{in}}"));
        client.publishAll(in, numbers(10));
        awaitSeen(1);

        stopDuringWork(camel);

        assertThat(seen).containsExactly("0");
        assertThat(client.takeTexts(in, 9)).isEqualTo(numbers(10).subList(1, 10));
        assertThat(client.depth(in)).isZero();
    }

    @Test
    void aTaskThatOutlastsSpringsFiveSecondsIsNotCutOff() {
        CamelContext camel = run(WORKER.formatted("default?queues={{in}}"));
        client.publish(in, "long");
        awaitSeen(1);

        CompletableFuture<Void> stopped = CompletableFuture.runAsync(camel::stop);
        eventually().during(Duration.ofSeconds(6)).until(() -> !stopped.isDone() && client.depth(in) == 0);
        mayFinish.release();
        stopped.join();

        assertThat(seen).containsExactly("long");
        assertThat(client.depth(in)).isZero();
    }

    @Test
    void twoDozenStopsDropNothingFromAPrefetchedBacklog() throws Exception {
        CamelContext camel = run(WORKER.formatted("default?queues={{in}}"));
        WarrenConsumer consumer = (WarrenConsumer) camel.getRoute("worker").getConsumer();
        client.publishAll(in, numbers(60));
        for (int stop = 1; stop <= 24; stop++) {
            awaitSeen(stop);
            client.awaitDepth(in, 0);
            consumer.suspend();
            mayFinish.release();
            client.awaitDepth(in, 60 - stop);
            client.awaitConsumers(in, 0);
            consumer.resume();
        }
        mayFinish.release(60);

        awaitSeen(60);
        assertThat(seen).containsExactlyInAnyOrderElementsOf(numbers(60));
        assertThat(client.exists(dead)).isFalse();
    }

    @Test
    void aHandoverKeepsThePrivateQueueAndDropsABindingTakenOut() throws Exception {
        mayFinish.release(100);
        CamelContext camel = run(WORKER.formatted("{{exchange}}?routingKey=kept,old"));

        try (Handover handover = WarrenComponent.of(camel).handover(List.of("worker"), List.of("worker"))) {
            camel.getRouteController().stopRoute("worker");
            camel.removeRoute("worker");
            client.publish(exchange, "kept", "between");
            load(camel, WORKER.formatted("{{exchange}}?routingKey=kept,new&prefetchCount=5"));
        }
        Stream.of("old", "new").forEach(key -> client.publish(exchange, key, key));

        eventually().untilAsserted(() -> assertThat(seen).containsExactly("between", "new"));
    }

    @Test
    void aTightTimerStopsWithAllThatItSentConfirmed() {
        CamelContext camel = run("""
                - from:
                    uri: timer:fast?delay=-1
                    steps:
                      - setBody: {constant: x}
                      - to: spring-rabbitmq:default?queues={{out}}
                      - process: {ref: see}
                """);
        awaitSeen(100);

        camel.stop();

        assertThat(camel.getShutdownStrategy().isTimeoutOccurred()).isFalse();
        client.awaitDepth(out, seen.size());
    }
}
