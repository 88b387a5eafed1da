package dev.warren.amqp;

import static dev.warren.testing.BareClient.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ThreadsTest {
    private static final int TASKS = 100_000;

    private final Threads threads = new Threads();
    private final AtomicInteger begun = new AtomicInteger();

    @AfterEach
    void close() {
        threads.close();
    }

    @Test
    void noTaskWaitsForOneThatBlocks() {
        CompletableFuture<Boolean> release = new CompletableFuture<>();
        try {
            IntStream.range(0, TASKS)
                    .parallel()
                    .forEach(task -> threads.execute(() -> {
                        begun.incrementAndGet();
                        if (task % 1_000 == 0) {
                            release.join();
                        }
                    }));

            eventually().untilAsserted(() -> assertThat(begun).hasValue(TASKS));
        } finally {
            release.complete(true);
        }
    }

    @Test
    void anInterruptDoesNotReachTheNextTask() {
        AtomicInteger interrupted = new AtomicInteger();
        for (int task = 0; task < TASKS; task++) {
            threads.execute(() -> {
                interrupted.addAndGet(Thread.currentThread().isInterrupted() ? 1 : 0);
                Thread.currentThread().interrupt();
                begun.incrementAndGet();
            });
        }

        eventually().until(() -> begun.get() == TASKS);
        assertThat(interrupted).hasValue(0);
    }
}
