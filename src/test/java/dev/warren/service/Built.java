package dev.warren.service;

import static dev.warren.testing.WarrenCommand.exec;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.testing.WarrenCommand;
import dev.warren.testing.WarrenProcess;
import java.io.IOException;
import java.nio.file.Path;
import org.springframework.util.FileSystemUtils;

/** What the build has made, and the ways in which these tests use it. */
final class Built {
    static final String VERSION = System.getProperty("warren.version");
    static final Path LIBRARY = file(".jar");
    static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

    private Built() {}

    static Path file(String extension) {
        return Path.of("target", "warren-" + VERSION + extension).toAbsolutePath();
    }

    /** Unpacks the archive in a folder, and gives the launcher. */
    static Path unpack(Path folder) {
        succeed(exec("tar", "-xzf", file(".tar.gz").toString()).in(folder));
        return folder.resolve("warren-" + VERSION).resolve("bin/warren");
    }

    /** A copy of a recipe, since running one writes to its folder. */
    static Path recipe(String name, Path folder) throws IOException {
        FileSystemUtils.copyRecursively(Path.of("recipes", name), folder);
        return folder;
    }

    /** The Maven that runs this build. */
    static WarrenCommand maven(String... arguments) {
        return exec(Path.of(System.getProperty("maven.home"), "bin", "mvn"), "--batch-mode")
                .with(arguments);
    }

    /** Runs a command that must exit with 0, and gives its standard output. */
    static String succeed(WarrenCommand command) {
        WarrenProcess process = command.run();
        assertThat(process.exitStatus()).as("%s", process).isZero();
        return process.out();
    }

    /** Runs a command that must exit with 1 and say why in a line or two, and gives those. */
    static String fail(WarrenCommand command) {
        WarrenProcess process = command.run();
        assertThat(process.exitStatus()).as("%s", process).isOne();
        assertThat(process.err().lines()).as("%s", process).hasSizeBetween(1, 2);
        return process.err();
    }
}
