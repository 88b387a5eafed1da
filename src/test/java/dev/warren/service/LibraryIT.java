package dev.warren.service;

import static dev.warren.testing.WarrenCommand.exec;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.GetResponse;
import dev.warren.service.application.Container;
import dev.warren.service.application.PlainApplication;
import dev.warren.testing.BareClient;
import dev.warren.testing.OnRabbit;
import dev.warren.testing.Ports;
import dev.warren.testing.TestBroker;
import dev.warren.testing.WarrenCommand;
import dev.warren.testing.WarrenProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The plain jar, with only the dependencies that its POM hands on, in an application that knows nothing of Warren. */
class LibraryIT {
    private static final String APPLICATION =
            Path.of("target/test-classes").toAbsolutePath().toString();
    private static final String OPTIONAL = "(?s)<dependency>(?:(?!</dependency>).)*<optional>true.*?</dependency>";
    private static List<String> dependencies;

    /** Maven's own listing also has what only optional dependencies need, so it is given the POM without those. */
    @BeforeAll
    static void resolve(@TempDir Path folder) throws IOException {
        Files.writeString(
                folder.resolve("pom.xml"), Files.readString(Path.of("pom.xml")).replaceAll(OPTIONAL, ""));
        Built.succeed(Built.maven(
                        "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath",
                        "-DincludeScope=runtime",
                        "-Dmdep.outputFile=jars")
                .in(folder));
        dependencies = List.of(Files.readString(folder.resolve("jars")).split(File.pathSeparator));
    }

    @Test
    void bringsNoBrokerCommandLineServerOrLoggingBackEnd() {
        assertThat(dependencies)
                .map(jar -> Path.of(jar).getFileName().toString())
                .anyMatch(jar -> jar.startsWith("camel-spring-rabbitmq"))
                .noneMatch(
                        jar -> jar.matches(
                                "(qpid|derby|picocli|logback|log4j|slf4j-(?!api)|vertx|opentelemetry|camel-(yaml-dsl|catalog)).*"));
    }

    @Nested
    @OnRabbit
    class AFailingMessageIsParked {
        private final BareClient client;
        private final TestBroker broker;
        private final String queue = BareClient.unique("orders");

        AFailingMessageIsParked(TestBroker broker, BareClient client) {
            this.broker = broker;
            this.client = client;
        }

        @ParameterizedTest
        @ValueSource(booleans = {true, false})
        void whicheverJarComesFirst(boolean warrenFirst) {
            parks(java("-Dwarren.broker=" + broker.url())
                    .with("-cp", String.join(File.pathSeparator, classPath(warrenFirst)))
                    .with(PlainApplication.class.getName()));
        }

        @Test
        void onTheApplicationsOwnConnectionFactory() {
            parks(java("-Down.factory=" + broker.url())
                    .with("-Dwarren.broker=" + broker.at(Ports.free()).url())
                    .with("-cp", String.join(File.pathSeparator, classPath(false)))
                    .with(PlainApplication.class.getName()));
        }

        @Test
        void inAClassLoaderOfTheApplicationsOwn() {
            parks(java("-Down.factory=" + broker.url())
                    .with("-cp", APPLICATION, Container.class.getName())
                    .with(classPath(false).toArray(String[]::new)));
        }

        private WarrenCommand java(String property) {
            return exec(
                    Built.JAVA, "-XX:TieredStopAtLevel=1", "-Dqueue=" + queue, "-Dwarren.retry.delays=10ms", property);
        }

        private void parks(WarrenCommand command) {
            try (WarrenProcess application = command.start()) {
                assertThat(application.awaitOut("Routes")).isEqualTo("Routes: [own]");

                client.publish(queue, "order 1");

                GetResponse parked = client.take(queue + ".dead");
                assertThat(BareClient.text(parked)).isEqualTo("order 1");
                assertThat(BareClient.header(parked, "warren-cause")).contains("out of stock");
                assertThat(BareClient.header(parked, "warren-attempts")).isEqualTo("2");
            }
        }
    }

    private static List<String> classPath(boolean warrenFirst) {
        List<String> entries = new ArrayList<>(dependencies);
        entries.add(warrenFirst ? 0 : entries.size(), Built.LIBRARY.toString());
        entries.add(APPLICATION);
        return entries;
    }
}
