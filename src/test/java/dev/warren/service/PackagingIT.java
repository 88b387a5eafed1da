package dev.warren.service;

import static dev.warren.testing.WarrenCommand.warren;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackagingIT {
    @Test
    void theLibraryHoldsNothingThatAnApplicationWouldLoadByItself() throws IOException {
        String version = warren("--version").run().out().strip().replace("Warren ", "");

        try (ZipFile library = new ZipFile("target/warren-" + version + ".jar")) {
            assertThat(library.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
                    .contains("dev/warren/scenarios/HelloRoutes.class")
                    .allMatch(name -> name.startsWith("dev/warren/") || name.startsWith("META-INF/"))
                    .noneMatch(name -> name.contains("logback") || name.contains("slf4j"));
        }
    }

    @Test
    void aBrokerOrSecretInTheCheckoutsSettingsIsNotShipped(@TempDir Path checkout) throws IOException {
        Files.copy(Path.of("pom.xml"), checkout.resolve("pom.xml"));
        String settings = Files.readString(Path.of("application.properties"));
        Files.writeString(
                checkout.resolve("application.properties"),
                settings + "warren.broker=amqp://prod\nwarren.http.token=t\ndb.password = p\nftp=ftp://ann:pw@host\n");

        Built.succeed(Built.maven("antrun:run@ship-settings").in(checkout));

        assertThat(checkout.resolve("target/classes/dev/warren/cli/shipped/application.properties"))
                .hasContent(settings);
    }
}
