package dev.warren.authoring.source;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.camel.util.function.ThrowingSupplier;

/**
 * The YAML files of a folder and its subfolders at one moment. Links are followed, and names that start with a dot are
 * left out: editors keep their swap files under such names, and Kubernetes the versions of a ConfigMap.
 */
public record Folder(List<File> files, List<Path> directories) {

    /**
     * One version of a file.
     *
     * @param path its place in the routes folder
     * @param stamp differs after each save
     */
    public record File(String name, String path, String stamp, ThrowingSupplier<InputStream, IOException> content)
            implements Supplier<Source> {

        /** A file that is in no subfolder. */
        public File(String name, String stamp, ThrowingSupplier<InputStream, IOException> content) {
            this(name, FileNames.last(name), stamp, content);
        }

        /** The file as it is now, if there is one. */
        public static Optional<File> at(Path path) throws IOException {
            try {
                return Optional.of(of(
                        path.toString(),
                        FileNames.last(path.toString()),
                        path,
                        Files.readAttributes(path, BasicFileAttributes.class)));
            } catch (NoSuchFileException e) {
                return Optional.empty();
            }
        }

        private static File of(String name, String inside, Path path, BasicFileAttributes attributes) {
            String stamp = attributes.fileKey() + " " + attributes.lastModifiedTime() + " " + attributes.size();
            return new File(name, inside, stamp, () -> Files.newInputStream(path));
        }

        @Override
        public Source get() {
            return new Source(name, path, Source.read(name, content).text());
        }
    }

    /**
     * Lists a folder.
     *
     * @throws IOException if the folder, or a folder in it, cannot be listed
     */
    public static Folder scan(Path root) throws IOException {
        if (!Files.isDirectory(root)) {
            throw new NoSuchFileException(root.toString());
        }
        Scan scan = new Scan(root);
        Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, scan);
        scan.files.sort(Comparator.comparing(File::name));
        return new Folder(List.copyOf(scan.files), List.copyOf(scan.directories));
    }

    public List<File> routes() {
        return named(FileNames::isRoutes);
    }

    public List<File> tests() {
        return named(FileNames::isTest);
    }

    private List<File> named(Predicate<String> name) {
        return files.stream().filter(file -> name.test(file.name())).toList();
    }

    private static final class Scan extends SimpleFileVisitor<Path> {

        private final Path root;
        private final URI rootUri;
        private final List<File> files = new ArrayList<>();
        private final List<Path> directories = new ArrayList<>();

        Scan(Path root) {
            this.root = root;
            this.rootUri = root.toUri();
        }

        @Override
        public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
            if (isHidden(directory)) {
                return FileVisitResult.SKIP_SUBTREE;
            }
            directories.add(directory);
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && !isHidden(file) && FileNames.isYaml(file.toString())) {
                // A URI keeps the bytes of a name that the locale cannot spell.
                String inside = rootUri.relativize(file.toUri()).getPath();
                files.add(File.of(root.toString().isEmpty() ? inside : root + "/" + inside, inside, file, attributes));
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
            if (failure instanceof NoSuchFileException
                    || failure instanceof FileSystemLoopException
                    || isHidden(file)) {
                return FileVisitResult.CONTINUE;
            }
            throw failure;
        }

        private boolean isHidden(Path path) {
            return !path.equals(root) && String.valueOf(path.getFileName()).startsWith(".");
        }
    }
}
