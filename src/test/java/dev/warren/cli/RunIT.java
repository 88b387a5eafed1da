package dev.warren.cli;

import static dev.warren.testing.WarrenCommand.warren;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.testing.OnRabbit;
import dev.warren.testing.Ports;
import dev.warren.testing.TcpProxy;
import dev.warren.testing.TestBroker;
import dev.warren.testing.WarrenCommand;
import dev.warren.testing.WarrenProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code warren run} as a process, from a folder that is not the project's. */
class RunIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"yaml", "java"})
    void runsAllSixScenariosWithNoBrokerInstalled(String dsl) {
        WarrenProcess run = run("--for", "15s", "--dsl", dsl)
                .property("warren.embedded.port", Ports.free())
                .run();

        assertAllSixRan(run);
        assertThat(folder.resolve(".warren")).isNotEmptyDirectory();
    }

    @OnRabbit
    @ParameterizedTest
    @ValueSource(strings = {"yaml", "java"})
    void runsAllSixScenariosOnRabbit(String dsl, TestBroker broker) {
        WarrenProcess run = run("--for", "15s", "--dsl", dsl)
                .with(new Classroom(broker.url()).options())
                .run();

        assertAllSixRan(run);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void sigtermLetsTheTaskFinishBeforeTheEmbeddedBrokerCloses() {
        WarrenCommand work = run("work")
                .property("warren.embedded.port", Ports.free())
                .property("work.workers", 1)
                .property("work.period", "1h");
        try (WarrenProcess first = work.env("WORK_TASKS", "first....,second").start()) {
            first.awaitOut("Received first");
            first.awaitOut("Sent second");
            first.stop();

            assertThat(first.out()).contains("Done").doesNotContain("Received second");
            assertQuiet(first);
        }
        try (WarrenProcess second = work.env("WORK_TASKS", "third").start()) {
            second.awaitOut("Received third");

            assertThat(second.out()).containsOnlyOnce("Received second").doesNotContain("first");
        }
    }

    @Test
    @OnRabbit
    void waitsForAConfiguredBrokerAndSaysSo(TestBroker broker) {
        try (TcpProxy proxy = TcpProxy.to(broker)) {
            proxy.refuse();
            try (WarrenProcess run =
                    run("hello").with(new Classroom(proxy.url()).options()).start()) {
                run.awaitErr("Waiting");
                proxy.resume();
                run.awaitOut("Received Hello World!");

                assertThat(run.err())
                        .containsOnlyOnce("Waiting")
                        .containsOnlyOnce("Using the broker at amqp://127.0.0.1:" + proxy.port())
                        .doesNotContain("@");
                assertThat(folder).isEmptyDirectory();
            }
        }
    }

    @Test
    @OnRabbit
    void theTimeLimitEndsAWaitForTheBroker(TestBroker broker) {
        try (TcpProxy proxy = TcpProxy.to(broker)) {
            proxy.refuse();
            WarrenProcess run = run("hello", "--for", "1s").broker(proxy.url()).run();

            assertThat(run.exitStatus()).isEqualTo(1);
            assertThat(run.err().lines())
                    .hasSize(2)
                    .last()
                    .asString()
                    .contains("No broker answers", "no route has started");
        }
    }

    @Test
    @OnRabbit
    void runsTheWorkingFoldersRoutesWithSettingsInOrder(TestBroker broker) throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("routes")).resolve("mine.yml"), """
                - route:
                    id: mine
                    from:
                      uri: timer:once?repeatCount=1&delay=0
                      steps:
                        - log: "{{my.a}} {{my.b}} {{my.c}} ${camelId}"
                        - throwException: {exceptionType: java.lang.IllegalStateException, message: boom}
                """);
        Files.writeString(
                folder.resolve(CommandSettings.FILE),
                "my.a=file\nmy.b=file\nmy.c=你好\ncamel.main.name=file\ncamel.main.durationMaxMessages=1\n");

        WarrenProcess run = run().env("WARREN_BROKER", broker.url())
                .env("LC_ALL", "C")
                .env("MY_A", "environment")
                .env("MY_B", "environment")
                .env("CAMEL_MAIN_NAME", "environment")
                .property("my.a", "given")
                .property("camel.main.name", "given")
                .run();

        assertThat(run.out().lines()).singleElement().asString().matches("mine +given environment 你好 given");
        assertThat(run.err().lines().filter(line -> !line.contains(" INFO ")))
                .singleElement()
                .asString()
                .endsWith("Route mine failed: boom");
        assertThat(run.exitStatus()).isZero();
    }

    private WarrenCommand run(String... arguments) {
        return warren("run", "--http", "off").with(arguments).in(folder);
    }

    private static void assertAllSixRan(WarrenProcess run) {
        assertThat(run.out().lines().map(line -> line.replaceFirst(" +", " ")))
                .contains(
                        "receive [x] Received Hello World!",
                        "worker [x] Done",
                        "receive-logs [x] info: Hello World!",
                        "fanout-copy [x] info: Hello World!",
                        "receive-logs-direct [x] warning:Hello World!",
                        "direct-alerts [x] error:Hello World!",
                        "receive-logs-topic [x] kern.info:Hello World!",
                        "topic-alerts [x] auth.critical:Hello World!",
                        "rpc-client [.] Got 832040")
                .doesNotContain("direct-alerts [x] info:Hello World!", "topic-alerts [x] kern.info:Hello World!");
        assertQuiet(run);
        assertThat(run.exitStatus()).isZero();
    }

    private static void assertQuiet(WarrenProcess run) {
        assertThat(run.err().lines()).allMatch(line -> line.contains(" INFO "));
    }
}
