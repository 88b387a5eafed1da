package dev.warren.cli;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The user's {@code lib} folder: jars of Camel components, drivers and beans, and loose classes. Warren's own classes
 * come first, so a second copy of something that it already has does no harm.
 */
final class Extensions {
    private static final String SETTING = "warren.lib";

    private static final Predicate<String> CAMEL_MODULE = Pattern.compile(
                    "META-INF/maven/org\\.apache\\.camel/[^/]+/pom\\.properties")
            .asMatchPredicate();
    private static final String OWN_MODULE = "/META-INF/maven/org.apache.camel/camel-api/pom.properties";

    private Extensions() {}

    /** Lets this thread, and those that it starts, load from the folder. The usual folder need not be there. */
    static void install(CommandSettings settings) {
        Path folder = Path.of(settings.get(SETTING).orElseThrow());
        if (!Files.isDirectory(folder)) {
            if (settings.changed().containsKey(SETTING)) {
                throw new Failure(SETTING + "=" + folder + " is not a folder. Give a folder of jars.");
            }
            return;
        }
        try {
            List<URL> classPath = new ArrayList<>(List.of(folder.toUri().toURL()));
            for (Path jar : jars(folder)) {
                requireThisCamel(jar);
                classPath.add(jar.toUri().toURL());
            }
            ClassLoader loader = new URLClassLoader(classPath.toArray(URL[]::new), Extensions.class.getClassLoader());
            Thread.currentThread().setContextClassLoader(loader);
        } catch (IOException e) {
            throw new Failure("Cannot read the folder " + folder + " (" + e + "). The setting is " + SETTING + ".", e);
        }
    }

    /** A class that cannot be loaded is one of the user's, or one that theirs needs. */
    static Failure explain(LinkageError error) {
        String remedy = error instanceof UnsupportedClassVersionError
                ? "Use a newer Java, or compile it with --release "
                        + Runtime.version().feature() + "."
                : "A jar in lib/ lacks one that it needs. List it in lib/pom.xml, and run `mvn -f lib`.";
        return new Failure("Cannot load a class: " + error + "\n" + remedy, error);
    }

    /** The version of the Camel that Warren carries. */
    private static String camelVersion() throws IOException {
        return version(Extensions.class.getResourceAsStream(OWN_MODULE));
    }

    private static List<Path> jars(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            // macOS leaves a ._name.jar beside each jar that it copies.
            return files.filter(file -> file.getFileName()
                            .toString()
                            .toLowerCase(Locale.ROOT)
                            .matches("[^.].*\\.jar"))
                    .sorted()
                    .toList();
        }
    }

    private static void requireThisCamel(Path jar) {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry module : zip.stream()
                    .filter(entry -> CAMEL_MODULE.test(entry.getName()))
                    .toList()) {
                String version = version(zip.getInputStream(module));
                if (!version.equals(camelVersion())) {
                    throw new Failure("%s is from Camel %s, and Warren runs Camel %s. Replace it with version %3$s."
                            .formatted(jar, version, camelVersion()));
                }
            }
        } catch (IOException e) {
            throw new Failure("Cannot read " + jar + " as a jar (" + e.getMessage() + "). Fetch it again.", e);
        }
    }

    private static String version(InputStream module) throws IOException {
        try (module) {
            Properties properties = new Properties();
            properties.load(module);
            return properties.getProperty("version", "of an unknown version");
        }
    }
}
