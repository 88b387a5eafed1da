package dev.warren.cli;

import dev.warren.authoring.source.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.camel.util.OrderedProperties;

/** Reads files of settings. */
final class PropertiesFile {

    private PropertiesFile() {}

    /** The values of a file, which are none if it does not exist. */
    static Map<String, String> read(Path file) {
        Map<String, String> values = new LinkedHashMap<>();
        if (!Files.exists(file)) {
            return values;
        }
        String text =
                Source.read(file.toString(), () -> Files.newInputStream(file)).text();
        try {
            Properties parsed = parse(text);
            parsed.stringPropertyNames()
                    .forEach(key -> values.put(key, parsed.getProperty(key).strip()));
            return values;
        } catch (IllegalArgumentException e) {
            throw new Failure(file + " has a malformed \\u escape. Write a backslash as two.", e);
        } catch (IOException e) {
            throw new Failure("Cannot read " + file + ": " + e, e);
        }
    }

    static Properties shipped() {
        try (InputStream in =
                Objects.requireNonNull(CommandSettings.class.getResourceAsStream("shipped/" + CommandSettings.FILE))) {
            return parse(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Properties parse(String text) throws IOException {
        Properties properties = new OrderedProperties();
        properties.load(new StringReader(text));
        return properties;
    }
}
