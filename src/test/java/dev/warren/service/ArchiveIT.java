package dev.warren.service;

import static dev.warren.service.Built.fail;
import static dev.warren.service.Built.succeed;
import static dev.warren.testing.BareClient.eventually;
import static dev.warren.testing.WarrenCommand.exec;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.testing.BareClient;
import dev.warren.testing.OnRabbit;
import dev.warren.testing.Ports;
import dev.warren.testing.TestBroker;
import dev.warren.testing.WarrenCommand;
import dev.warren.testing.WarrenProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The unpacked archive and its Unix launcher, outside the checkout, under a name with a space and Chinese in it. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "This is the launcher for Unix")
class ArchiveIT {
    private static final String VERSION_LINE = "Warren " + Built.VERSION + "\n";
    private static Path unpacked;

    private Path launcher = unpacked;

    @TempDir
    Path folder;

    @BeforeAll
    static void unpack(@TempDir Path home) throws IOException {
        unpacked = Built.unpack(Files.createDirectory(home.resolve("my 工具")));
    }

    @Test
    void aNewProjectIsCheckedTestedAndRunOnTheEmbeddedBroker() {
        Path project = init();
        int port = Ports.free();

        assertThat(succeed(warren("check", "--strict").in(project))).contains("1 route file, 0 errors");
        assertThat(succeed(warren("test").in(project))).contains("1 passed, 0 failed");
        try (BareClient client = new BareClient(new TestBroker("amqp://127.0.0.1:" + port, true))) {
            greets(warren("run").in(project).property("warren.embedded.port", port), client);
        }
    }

    @Test
    @OnRabbit
    void aNewProjectRunsOnRabbit(TestBroker broker, BareClient client) {
        greets(warren("run").in(init()).broker(broker.url()), client);
    }

    private Path init() {
        succeed(warren("init", "订单 service").in(folder));
        return folder.resolve("订单 service");
    }

    private static void greets(WarrenCommand run, BareClient client) {
        try (WarrenProcess service = run.with("--http", "off").start()) {
            eventually().ignoreExceptions().until(() -> client.consumers("names") == 1);

            client.publish("names", "世界");

            assertThat(client.takeText("greetings")).isEqualTo("Hello, 世界!");
            service.stop();
            assertThat(service.err()).doesNotContain("WARN", "ERROR");
        }
    }

    @Test
    void theBareJarRefusesAWorkingFolderThatItsLocaleCannotSpell() {
        assertThat(fail(WarrenCommand.warren("check").in(init()).env("LC_ALL", "C")))
                .contains("working folder", "LC_ALL=C.UTF-8");
    }

    @Test
    void worksThroughALink() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("warren"), folder.relativize(launcher));

        assertThat(succeed(exec(link, "--version").env("WARREN_CACHE", "off"))).isEqualTo(VERSION_LINE);
    }

    @Test
    void completesCommandsAndOptionsInBash() throws IOException {
        Files.writeString(folder.resolve("completion"), succeed(warren("completion")));
        String script = "source completion; COMP_WORDS=(warren $1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
                + " COMP_LINE=\"warren $1\"; _complete_warren; echo \"${COMPREPLY[@]}\"";

        assertThat(succeed(exec("bash", "-c", script, "-", "ini").in(folder))).isEqualTo("init\n");
        assertThat(succeed(exec("bash", "-c", script, "-", "init --j").in(folder)))
                .isEqualTo("--java\n");
    }

    @Test
    void namesAMissingJava() {
        assertThat(fail(warren("--version").env("JAVA_HOME", folder.toString())))
                .contains("JAVA_HOME is " + folder, "Java 17 or newer");
        assertThat(fail(warren("--version").env("JAVA_HOME", "").env("PATH", folder.toString())))
                .contains("no java on the PATH", "Java 17 or newer");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.8.0_442", "11.0.26", "16"})
    void namesAJavaThatIsTooOld(String version) throws IOException {
        Path java = Files.createDirectory(folder.resolve("bin")).resolve("java");
        Files.writeString(java, "#!/bin/sh\necho 'openjdk version \"" + version + "\" 2025-01-21' >&2\n");
        assertThat(java.toFile().setExecutable(true)).isTrue();

        assertThat(fail(warren("--version").env("JAVA_HOME", folder.toString())))
                .contains("is Java " + version, "Java 17 or newer");
    }

    @Test
    void makesTheClassDataArchiveAndReplacesOneThatIsStale(@TempDir Path plainName) throws IOException {
        // Java 17 archives no class from a jar whose path has to be escaped in a URL.
        launcher = Built.unpack(plainName);
        assertThat(version()).isEqualTo(VERSION_LINE);
        Path archive = awaitArchive();
        assertThat(sourceOfCamel()).isEqualTo("shared objects file");

        Files.setLastModifiedTime(launcher.resolveSibling("../libexec/warren.jar"), FileTime.fromMillis(0));
        assertThat(version()).isEqualTo(VERSION_LINE);
        assertThat(awaitArchive()).isEqualTo(archive);
        assertThat(sourceOfCamel()).isEqualTo("shared objects file");

        Files.delete(archive);
        Files.writeString(archive, "damaged");
        assertThat(version()).isEqualTo(VERSION_LINE);
    }

    @Test
    void runsWhenTheCacheCannotBeWritten() throws IOException {
        folder = Files.createFile(folder.resolve("file")).resolve("cache");

        assertThat(version()).isEqualTo(VERSION_LINE);
    }

    /** Both streams, since the JVM has its say on either. */
    private String version() {
        WarrenProcess process =
                warren("--version").env("WARREN_CACHE", folder.toString()).run();
        assertThat(process.exitStatus()).as("%s", process).isZero();
        return process.out() + process.err();
    }

    private Path awaitArchive() throws IOException {
        eventually()
                .atMost(BareClient.PATIENCE.multipliedBy(3))
                .until(() -> !cached(".jsa").isEmpty() && cached(".work").isEmpty());
        return cached(".jsa").get(0);
    }

    private List<Path> cached(String ending) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(ending)).toList();
        }
    }

    private String sourceOfCamel() {
        return warren("send")
                .broker("amqp://127.0.0.1:" + Ports.free())
                .env("WARREN_CACHE", folder.toString())
                .env("JAVA_OPTS", "-Xlog:class+load")
                .run()
                .awaitOut(" org.apache.camel.main.Main source: ")
                .replaceFirst(".* source: ", "");
    }

    private WarrenCommand warren(String... arguments) {
        return exec(launcher, arguments)
                .env("JAVA_HOME", System.getProperty("java.home"))
                .env("LC_ALL", "C")
                .env("WARREN_CACHE", "off");
    }
}
