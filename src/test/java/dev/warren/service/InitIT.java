package dev.warren.service;

import static dev.warren.service.Built.fail;
import static dev.warren.service.Built.succeed;
import static dev.warren.testing.WarrenCommand.warren;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InitIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"yaml, --", "java, --java"})
    void writesEveryFileOfTheTemplateWithItsBlanksFilledIn(String kind, String option) throws IOException {
        succeed(warren("init", option, "a/new folder").in(folder));

        Path project = folder.resolve("a/new folder");
        assertThat(files(project))
                .map(file -> file.replace(".gitignore", "gitignore"))
                .containsExactlyInAnyOrderElementsOf(files(Path.of("src/main/templates", kind)));
        assertThat(files(project))
                .allSatisfy(file -> assertThat(project.resolve(file)).content().doesNotContain("%name%", "version@"));
    }

    @ParameterizedTest
    @CsvSource({"My Orders!, my-orders", "订单, service"})
    void namesAMavenProjectAfterItsFolder(String name, String artifact) {
        succeed(warren("init", "--java", name).in(folder));

        assertThat(folder.resolve(name).resolve("pom.xml"))
                .content()
                .contains("<artifactId>" + artifact + "</artifactId>", "<version>" + Built.VERSION + "</version>");
    }

    @Test
    void takesANewGitRepository() throws IOException {
        Files.createDirectory(folder.resolve(".git"));

        succeed(warren("init", ".").in(folder));

        assertThat(folder.resolve("routes/greet.camel.yaml")).exists();
    }

    @Test
    void leavesAFolderWithFilesAsItIs() throws IOException {
        Path mine = Files.writeString(folder.resolve("README.md"), "mine");

        assertThat(fail(warren("init", folder.toString()))).contains("has files, such as README.md");
        assertThat(fail(warren("init", mine.toString()))).contains("is a file");
        assertThat(fail(warren("init", mine.resolve("below").toString()))).contains("Cannot write to " + mine);

        assertThat(files(folder)).containsExactly("README.md");
        assertThat(mine).hasContent("mine");
    }

    private static List<String> files(Path root) throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            return all.filter(Files::isRegularFile)
                    .map(file -> root.relativize(file).toString())
                    .toList();
        }
    }
}
