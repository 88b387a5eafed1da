package dev.warren.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The files of a new project. They are resources under {@code templates}, into which the build has put the versions. */
record Template(String kind, String next, List<String> files) {
    static final Template YAML = new Template(
            "yaml",
            "`warren test` and `warren run`.",
            List.of(
                    "README.md",
                    "application.properties",
                    "routes/greet.camel.yaml",
                    "routes/greet.test.yaml",
                    "lib/pom.xml",
                    ".gitignore"));
    static final Template JAVA = new Template(
            "java",
            "`mvn verify`.",
            List.of(
                    "README.md",
                    "pom.xml",
                    "src/main/java/service/Service.java",
                    "src/main/java/service/GreetRoutes.java",
                    "src/main/resources/application.properties",
                    "src/test/java/service/GreetRoutesTest.java",
                    ".gitignore"));

    /** Creates the files, in a folder that is missing, empty, or a new Git repository. */
    void writeTo(Path folder) {
        try {
            requireEmpty(folder);
            for (String file : files) {
                Path target = folder.toAbsolutePath().resolve(file);
                Files.createDirectories(target.getParent());
                Files.writeString(target, read(file).replace("%name%", name(folder)), StandardOpenOption.CREATE_NEW);
            }
        } catch (IOException e) {
            throw new Failure("Cannot write to " + folder + ": " + reason(e) + ". Choose another folder.", e);
        }
    }

    private static void requireEmpty(Path folder) throws IOException {
        if (!Files.exists(folder)) {
            return;
        }
        if (!Files.isDirectory(folder)) {
            throw new Failure(folder + " is a file, so nothing was written. Give a new or empty folder.");
        }
        try (Stream<Path> entries = Files.list(folder)) {
            Optional<Path> taken =
                    entries.filter(entry -> !entry.endsWith(".git")).sorted().findFirst();
            if (taken.isPresent()) {
                throw new Failure(
                        "The folder %s has files, such as %s, so nothing was written. Give a new or empty one."
                                .formatted(folder, taken.get().getFileName()));
            }
        }
    }

    private String read(String file) throws IOException {
        // Maven leaves a .gitignore out of a jar, so it is kept without its dot.
        String resource = "templates/" + kind + "/" + file.replaceFirst("^\\.", "");
        try (InputStream in = Objects.requireNonNull(Template.class.getResourceAsStream(resource), resource)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    /** As much of the folder's name as Maven allows in an artifact's. */
    private static String name(Path folder) {
        String name = Objects.toString(folder.toAbsolutePath().normalize().getFileName(), "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-|-$", "");
        return name.isEmpty() ? "service" : name;
    }

    private static String reason(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        return failure instanceof FileSystemException file && file.getReason() != null
                ? file.getReason()
                : failure.toString();
    }
}
