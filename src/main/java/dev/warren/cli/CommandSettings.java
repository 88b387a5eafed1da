package dev.warren.cli;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.camel.component.properties.PropertiesComponent;
import org.apache.camel.spi.LoadablePropertiesSource;
import org.apache.camel.util.IOHelper;
import org.apache.camel.util.OrderedProperties;
import org.apache.camel.util.SensitiveUtils;
import org.jspecify.annotations.Nullable;

/**
 * Every setting, from the first place that has it: the command line, the JVM's system properties, the environment,
 * the command's own defaults, the working folder's {@code application.properties}, and the shipped copy of that file.
 * Camel by itself would put the environment above the command line.
 */
final class CommandSettings implements LoadablePropertiesSource {
    static final String BROKER = "warren.broker";
    static final String FILE = "application.properties";

    private final Map<String, String> commandLine;
    private final Map<String, String> commandDefaults = new ConcurrentHashMap<>();
    private final Path folder;
    private final Properties shipped = PropertiesFile.shipped();
    private volatile Map<String, String> files = Map.of();

    CommandSettings(Map<String, String> commandLine, Path folder) {
        this.commandLine = new ConcurrentHashMap<>(commandLine);
        this.folder = folder;
        reloadProperties(FILE);
    }

    /** The setting as it was written, with any placeholders in it unresolved. */
    Optional<String> get(String key) {
        return Optional.ofNullable(getProperty(key)).or(() -> Optional.ofNullable(shipped.getProperty(key)));
    }

    /** The settings whose value is not the default, without those that may hold a secret. */
    Map<String, String> changed() {
        Map<String, String> changed = new TreeMap<>();
        Stream.of(shipped.stringPropertyNames(), files.keySet(), commandLine.keySet())
                .flatMap(Set::stream)
                .filter(key -> !key.equals(BROKER) && !SensitiveUtils.containsSensitive(key))
                .forEach(key -> get(key).filter(
                                value -> !value.equals(commandDefaults.getOrDefault(key, shipped.getProperty(key))))
                        .ifPresent(value -> changed.put(key, value)));
        return changed;
    }

    /** Sets a value as if it stood on the command line. */
    void put(String key, String value) {
        commandLine.put(key, value);
    }

    /** Sets a value that only the command line and the environment override. */
    void putDefault(String key, String value) {
        commandDefaults.put(key, value);
    }

    /** The shipped settings, which Camel is to read last. */
    Properties shipped() {
        return shipped;
    }

    /** The properties component through which Camel sees these settings. */
    PropertiesComponent component() {
        PropertiesComponent component = new PropertiesComponent();
        component.setEnvironmentVariableMode(PropertiesComponent.ENVIRONMENT_VARIABLES_MODE_NEVER);
        component.setSystemPropertiesMode(PropertiesComponent.SYSTEM_PROPERTIES_MODE_NEVER);
        component.setEncoding(StandardCharsets.UTF_8.name());
        component.addPropertiesSource(this);
        return component;
    }

    /**
     * Runs the step in which Camel Main configures itself. It reads {@code camel.*} from the environment by itself, and
     * lets only a system property override that, so the command line's stand there for the length of the step.
     */
    void configure(Runnable step) {
        Map<String, Optional<String>> before = new LinkedHashMap<>();
        commandLine.forEach((key, value) -> {
            if (key.startsWith("camel.")) {
                before.put(key, Optional.ofNullable(System.setProperty(key, value)));
            }
        });
        try {
            step.run();
        } finally {
            before.forEach((key, value) ->
                    value.ifPresentOrElse(old -> System.setProperty(key, old), () -> System.clearProperty(key)));
        }
    }

    @Override
    public String getName() {
        return FILE;
    }

    @Override
    public @Nullable String getProperty(String key) {
        return Optional.ofNullable(commandLine.get(key))
                .or(() -> Optional.ofNullable(System.getProperty(key)))
                .or(() -> Optional.ofNullable(IOHelper.lookupEnvironmentVariable(key)))
                .or(() -> Optional.ofNullable(commandDefaults.get(key)))
                .orElse(files.get(key));
    }

    @Override
    public Properties loadProperties() {
        return loadProperties(key -> true);
    }

    @Override
    public Properties loadProperties(Predicate<String> filter) {
        Properties all = new OrderedProperties();
        all.putAll(files);
        all.putAll(commandDefaults);
        all.putAll(commandLine);
        Properties chosen = new OrderedProperties();
        all.stringPropertyNames().stream().filter(filter).forEach(key -> chosen.put(key, all.get(key)));
        return chosen;
    }

    /** Reads the working folder's file again, and that of the profile if one is set. A failure changes nothing. */
    @Override
    public void reloadProperties(String location) {
        files = readFiles();
    }

    Map<String, String> readFiles() {
        Map<String, String> read = PropertiesFile.read(folder.resolve(FILE));
        profileFile(read).ifPresent(file -> read.putAll(PropertiesFile.read(file)));
        return read;
    }

    private Optional<Path> profileFile(Map<String, String> read) {
        String key = "camel.main.profile";
        return Optional.ofNullable(getProperty(key))
                .or(() -> Optional.ofNullable(read.get(key)))
                .map(profile -> folder.resolve("application-" + profile + ".properties"));
    }

    /** The files that settings are read from, if they exist. */
    List<Path> paths() {
        return Stream.concat(Stream.of(folder.resolve(FILE)), profileFile(files).stream())
                .toList();
    }

    /** The settings that come from files. */
    Map<String, String> files() {
        return files;
    }

    void setFiles(Map<String, String> read) {
        files = read;
    }

    /** These settings, with some more on the command line. */
    CommandSettings with(Map<String, String> more) {
        CommandSettings copy = new CommandSettings(commandLine, folder);
        more.forEach(copy::put);
        return copy;
    }
}
