package dev.warren.authoring;

import static dev.warren.authoring.Workspace.route;
import static dev.warren.testing.WarrenCommand.warren;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.testing.BareClient;
import dev.warren.testing.OnRabbit;
import dev.warren.testing.TestBroker;
import dev.warren.testing.WarrenCommand;
import dev.warren.testing.WarrenProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.camel.util.json.DeserializationException;
import org.apache.camel.util.json.JsonArray;
import org.apache.camel.util.json.JsonObject;
import org.apache.camel.util.json.Jsoner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code check}, {@code test} and live editing through the jar, with the examples of the two pages on them. */
class AuthoringIT {
    private static final Path PROJECT = Path.of("").toAbsolutePath();
    private static final Path EXAMPLES = PROJECT.resolve("src/test/resources/examples");
    private static final String TICK = "timer:t?period=50&delay=0";

    @TempDir
    Path folder;

    @Test
    void theShippedRoutesPassCheckWithNoWarning() {
        WarrenProcess check = warren("check", "--strict").in(PROJECT).run();

        assertThat(check.out() + check.err()).isEqualToIgnoringNewLines("6 route files, 0 errors, 0 warnings");
        assertThat(check.exitStatus()).isZero();
    }

    @Test
    void theShippedRoutesPassTheirTests() {
        Path xml = folder.resolve("reports/routes.xml");

        WarrenProcess test =
                warren("test", "--junit", xml.toString()).in(PROJECT).run();

        assertThat(test.out())
                .contains("hello.test", "work.test", "fanout.test", "direct.test", "topic.test", "rpc.test");
        assertThat(test.err()).isEmpty();
        assertThat(test.exitStatus()).as(test.out()).isZero();
        assertThat(xml).content().contains("<testsuite name=\"routes/rpc.test.yaml\"");
    }

    @Test
    void checkPrintsWhatItsPageShows() throws IOException {
        WarrenProcess check = warren("check", "mistakes").in(EXAMPLES).run();

        assertThat(check.exitStatus()).isEqualTo(1);
        assertThat(Files.readString(Path.of("docs/editing.md")))
                .contains("$ warren check mistakes\n" + check.out() + "```");
    }

    @Test
    void checkPrintsJson() throws DeserializationException {
        WarrenProcess check = warren("check", "--json", "mistakes").in(EXAMPLES).run();

        JsonObject last = (JsonObject) ((JsonArray) Jsoner.deserialize(check.out())).get(1);
        assertThat(last).containsEntry("file", "mistakes/audit.camel.yaml").containsEntry("severity", "error");
        assertThat(last.getInteger("line") + ":" + last.getInteger("column")).isEqualTo("6:7");
    }

    @Test
    void aWarningFailsOnlyAStrictCheck() {
        assertThat(warren("check", "orders").in(EXAMPLES).run().exitStatus()).isZero();
        assertThat(warren("check", "--strict", "orders").in(EXAMPLES).run().exitStatus())
                .isEqualTo(1);
    }

    @Test
    void theExampleTestPassesAndFailsAsItsPageShows() throws IOException {
        assertThat(warren("test", "orders").in(EXAMPLES).run().exitStatus()).isZero();
        for (String name : new String[] {"orders/orders.camel.yaml", "orders/orders.test.yaml"}) {
            new Workspace(folder)
                    .save(name, Files.readString(EXAMPLES.resolve(name)).replace("> 100", "> 1000"));
        }

        WarrenProcess test = warren("test", "orders").in(folder).run();

        assertThat(test.exitStatus()).isEqualTo(1);
        assertThat(Files.readString(Path.of("docs/testing.md")))
                .contains("$ warren test orders\n" + test.out() + "```");
    }

    @Test
    @OnRabbit
    void runFollowsRoutesAndPropertiesInAnyLocale(TestBroker broker) {
        String steady = route("steady", "timer:once?repeatCount=1&delay=0", "{log: 'started once'}");
        Workspace workspace = new Workspace(folder)
                .save("application.properties", "\uFEFFword=你好\r\n")
                .save("routes/steady.yaml", steady)
                .save("routes/steady.test.yaml", "- test: never loaded as a route")
                .save("routes/r.yaml", route("r", TICK, "{log: '说 {{word}}'}"));
        try (WarrenProcess run = run(broker).env("LC_ALL", "C").start()) {
            run.awaitOut("说 你好");

            workspace.save("application.properties", "word=再见\nwarren.retry.delays=2s\n");
            run.awaitOut("说 再见");
            run.awaitErr("warren.retry.delays needs a restart");

            workspace.save("application.properties", "renamed=three\n");
            run.awaitErr("routes/r.yaml:1:");
            run.awaitErr("Did not reload application.properties");

            workspace.save("routes/r.yaml", route("r", TICK, "{log: 'say {{renamed}}'}"));
            run.awaitOut("say three");
            assertThat(run.out()).containsOnlyOnce("started once");
        }
    }

    @Test
    @OnRabbit
    void reloadCanBeTurnedOff(TestBroker broker) {
        Workspace workspace = new Workspace(folder).save("routes/r.yaml", route("r", TICK, "{log: old}"));
        try (WarrenProcess run = run(broker).property("warren.reload", false).start()) {
            run.awaitOut("old");

            workspace.save("routes/r.yaml", route("r", TICK, "{log: new}"));

            run.awaitOut("old", 60);
            assertThat(run.out()).doesNotContain("new");
        }
    }

    @Test
    @OnRabbit
    void aRefusalAtTheStartNamesTheFileAndLine(TestBroker broker, BareClient client) {
        String taken = client.exchange("taken", "topic");
        new Workspace(folder)
                .save(
                        "routes/r.yaml",
                        "\n" + route("r", "spring-rabbitmq:" + taken + "?exchangeType=fanout", "{log: x}"));

        WarrenProcess run = run(broker).run();

        assertThat(run.err()).contains("routes/r.yaml:2:", taken).doesNotContain("\tat ");
        assertThat(run.exitStatus()).isEqualTo(1);
    }

    private WarrenCommand run(TestBroker broker) {
        return warren("run", "--http", "off").broker(broker.url()).in(folder);
    }
}
