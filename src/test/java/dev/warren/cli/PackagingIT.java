package dev.warren.cli;

import static dev.warren.testing.WarrenCommand.warren;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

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
}
