package dev.warren.service;

import static dev.warren.service.Built.fail;
import static dev.warren.service.Built.succeed;
import static dev.warren.testing.WarrenCommand.warren;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.testing.WarrenProcess;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The folder {@code lib}. {@link IdempotentWorkerIT} has real components and a driver in it. */
class ExtensionsIT {
    @TempDir
    Path folder;

    @BeforeEach
    void writeARouteThatNeedsABeanAndAComponent() throws IOException {
        write("routes/own.camel.yaml", """
                - beans:
                    - name: greeter
                      type: own.Greeter
                - route:
                    id: own
                    from:
                      uri: timer:once?repeatCount=1&delay=0
                      steps:
                        - bean: greeter
                        - to: quiet:anything
                        - log: "${body}"
                """);
        write("routes/own.test.yaml", """
                - test: greets
                  send:
                    - route: own
                  expect:
                    - route: own
                      logs: [from a bean]
                """);
        Files.createDirectory(folder.resolve("lib"));
    }

    @Test
    void checkTestAndRunSeeLooseClassesAndJars() throws IOException {
        addBean();
        addComponent();

        succeed(warren("check", "--strict").in(folder));
        succeed(warren("test").in(folder));
        try (WarrenProcess run = warren("run", "--http", "off")
                .property("warren.embedded.port", 0)
                .in(folder)
                .start()) {
            run.awaitOut("from a bean");
        }
    }

    @Test
    void theFolderIsASetting() throws IOException {
        addBean();
        addComponent();
        Files.move(folder.resolve("lib"), folder.resolve("more 库"));

        assertThat(warren("check").in(folder).run().out()).contains("own.Greeter is not on the classpath");
        succeed(warren("check").property("warren.lib", "more 库").in(folder));
        assertThat(fail(warren("check").property("warren.lib", "gone").in(folder)))
                .contains("gone is not a folder");
    }

    @Test
    void aMissingComponentIsNamedWithItsArtifact() throws IOException {
        write("routes/own.camel.yaml", "- from: {uri: 'direct:a', steps: [{to: 'sql:select 1'}]}");

        assertThat(warren("check").in(folder).run().out()).contains("org.apache.camel:camel-sql:");
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "check", "test"})
    void aJarOfAnotherCamelIsNamed(String command) throws IOException {
        write("old/META-INF/maven/org.apache.camel/camel-csv/pom.properties", "version=4.14.0");
        tool("jar", "cf", path("lib/camel-csv.jar"), "-C", path("old"), ".");

        assertThat(fail(warren(command).in(folder))).contains("camel-csv.jar is from Camel 4.14.0");
    }

    @Test
    void aDamagedJarIsNamed() throws IOException {
        write("lib/driver.jar", "<html>Not found</html>");

        assertThat(fail(warren("check").in(folder))).contains("driver.jar as a jar");
    }

    @Test
    void aClassForANewerJavaIsNamed() throws IOException {
        addBean();
        Path bean = folder.resolve("lib/own/Greeter.class");
        Files.write(
                bean,
                ByteBuffer.wrap(Files.readAllBytes(bean))
                        .putShort(6, Short.MAX_VALUE)
                        .array());

        assertThat(fail(warren("check").in(folder))).contains("own/Greeter", "Use a newer Java");
    }

    private void addBean() throws IOException {
        write(
                "Greeter.java",
                "package own; public class Greeter { public String greet() { return \"from a bean\"; } }");
        tool("javac", "-proc:none", "-d", path("lib"), path("Greeter.java"));
    }

    private void addComponent() throws IOException {
        write("Quiet.java", """
                package own;
                public class Quiet extends org.apache.camel.support.DefaultComponent {
                    protected org.apache.camel.Endpoint createEndpoint(
                            String uri, String rest, java.util.Map<String, Object> options) {
                        return new org.apache.camel.support.ProcessorEndpoint(uri, this, exchange -> {});
                    }
                }
                """);
        write("quiet/META-INF/services/org/apache/camel/component/quiet", "class=own.Quiet");
        tool("javac", "-proc:none", "-cp", System.getProperty("warren.jar"), "-d", path("quiet"), path("Quiet.java"));
        tool("jar", "cf", path("lib/quiet.jar"), "-C", path("quiet"), ".");
    }

    private void write(String file, String text) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        Files.writeString(folder.resolve(file), text);
    }

    private String path(String file) {
        return folder.resolve(file).toString();
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
