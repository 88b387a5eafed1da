package dev.warren.cli;

import static dev.warren.testing.BareClient.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.embedded.EmbeddedBroker;
import dev.warren.testing.BareClient;
import dev.warren.testing.OnRabbit;
import dev.warren.testing.Ports;
import dev.warren.testing.TestBroker;
import java.io.IOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class BadInputTest {
    private final String nowhere = "amqp://ann:s3cret@127.0.0.1:" + Ports.free();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run nope                        | hello, work, fanout, direct, topic, rpc
            sen                             | Did you mean send?
            send --nope                     | --nope
            send --dsl xml                  | xml
            send -p nothing                 | KEY=VALUE
            run --for 15                    | 15s
            run --routes routes --dsl java  | --routes
            receive-logs-direct             | Usage: warren receive-logs-direct
            receive-logs-topic              | PATTERN
            receive-logs-topic a,b          | no comma
            """)
    void wrongUsageExitsWith2(String command, String words) {
        Outcome.of(command.split(" ")).assertRefused(2, words);
    }

    @Test
    void aMistypedOptionDoesNotShowThePassword() {
        assertThat(Outcome.of("send", "--brokr=" + nowhere)
                        .assertRefused(2, "--broker")
                        .err())
                .doesNotContain("s3cret");
    }

    @Test
    void aMisspeltSettingIsNotLeftAtItsDefault() {
        assertThat(Outcome.of("run", "-p", "warren.brokr=" + nowhere)
                        .assertRefused(1, "no setting warren.brokr", "'warren.broker'")
                        .err())
                .doesNotContain("s3cret");
    }

    @Test
    void anArgumentThatWasNotDecodedIsRefused() {
        Outcome.of("send", "\uFFFD\uFFFD", "--broker", nowhere).assertRefused(2, "locale", "LC_ALL=C.UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "localhost", "http://ann:s3cret@127.0.0.1", "amqp://ann:s3cret@127.0.0.1:port"})
    void aMalformedUrlIsNamed(String url) {
        for (String command : new String[] {"send", "run"}) {
            assertThat(Outcome.of(command, "--broker", url)
                            .assertRefused(1, "malformed", "amqp://")
                            .err())
                    .doesNotContain("s3cret");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"send", "worker"})
    void withNoBrokerAProgramPointsToTheEmbeddedOne(String program) {
        Outcome outcome = Outcome.of(program, "--broker", nowhere).assertRefused(1, "127.0.0.1", "warren broker");

        assertThat(outcome.err()).doesNotContain("s3cret");
        assertThat(outcome.out()).isEmpty();
    }

    @OnRabbit
    @ParameterizedTest
    @ValueSource(strings = {"send", "receive", "run"})
    void aRefusedLoginEndsAnyCommandAtOnce(String command, TestBroker broker) {
        String wrongPassword = "amqp://ann:s3cret@" + broker.host() + ":" + broker.port();
        String wrongVhost = broker.url().replaceFirst("(//[^/]*).*", "$1/nope");

        assertThat(Outcome.of(command, "--broker", wrongPassword)
                        .assertRefused(1, "ann", "password")
                        .err())
                .doesNotContain("s3cret");
        Outcome.of(command, "--broker", wrongVhost).assertRefused(1, "nope");
    }

    @ParameterizedTest
    @CsvSource({
        "worker, work.prefetch=many",
        "worker, work.workers=1.5",
        "worker, work.ack=SOMETIMES",
        "send, hello.delivery-mode=maybe",
        "send, hello.durable=perhaps",
        "send, queues.type=quorom",
        "rpc-client, rpc.timeout=soon",
        "run, hello.period=often",
        "send, warren.log.level=loud",
        "send, camel.main.shutdownTimeout=long"
    })
    void aSettingOfTheWrongTypeIsNamed(String command, String setting) {
        Outcome.of(command, "-p", setting, "--broker", nowhere).assertRefused(1, setting);
    }

    @Test
    void aMissingOrEmptyRoutesFolderIsNamed() {
        Path missing = folder.resolve("missing");

        Outcome.of("run", "--routes", missing.toString(), "--broker", nowhere)
                .assertRefused(1, missing.toString(), "warren init");
        Outcome.of("run", "--routes", folder.toString(), "--broker", nowhere)
                .assertRefused(1, folder.toString(), ".yaml");
    }

    @Test
    void aBrokenYamlFileIsNamedWithItsLine() throws IOException {
        Files.writeString(folder.resolve("broken.yaml"), "- from:\n    uri: timer:t\n    steps:\n      - lgo: hi\n");

        Outcome.of("run", "--routes", folder.toString(), "--broker", nowhere).assertRefused(1, "broken.yaml:4", "lgo");
    }

    @Test
    @OnRabbit
    void aReceiverWhoseOutputIsClosedStopsAndLosesNothing(TestBroker broker, BareClient client) throws IOException {
        String queue = client.queue("unread");
        client.publishAll(queue, List.of("1", "2", "3"));
        Writer closed = Writer.nullWriter();
        closed.close();

        Outcome outcome = Outcome.of(
                closed,
                "receive",
                "--broker",
                broker.url(),
                "-p",
                "hello.queue=" + queue,
                "-p",
                "warren.retry.delays=1h");

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains("Standard output is closed");
        eventually().until(() -> client.depth(queue) + client.depth(queue + ".retry.1") == 3);
    }

    @Test
    void aPortThatIsNoNumberIsNamed() {
        Outcome.of("broker", "-p", "warren.embedded.port=http").assertRefused(1, "warren.embedded.port=http");
    }

    @Test
    void aBusyPortIsNamed() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            broker(taken.getLocalPort())
                    .assertRefused(1, Integer.toString(taken.getLocalPort()), "warren.embedded.port");
        }
    }

    @Test
    void aLockedDataFolderIsNamed() throws Exception {
        try (EmbeddedBroker first = EmbeddedBroker.start(folder, 0)) {
            broker(0).assertRefused(1, folder.toString());

            assertThat(Outcome.of("send", "--broker", "amqp://127.0.0.1:" + first.port())
                            .status())
                    .isZero();
        }
    }

    private Outcome broker(int port) {
        return Outcome.of("broker", "-p", "warren.embedded.port=" + port, "-p", "warren.embedded.data=" + folder);
    }
}
