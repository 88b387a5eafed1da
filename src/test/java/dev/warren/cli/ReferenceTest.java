package dev.warren.cli;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** Keeps the tables of docs/reference.md true to the code. */
class ReferenceTest {
    private static final Set<String> SHARED_OPTIONS = Set.of("--help", "--broker", "--property");
    /** Keys inside other libraries' maps, which only look like settings. */
    private static final Set<String> NOT_SETTINGS = Set.of("warren.admitted", "warren.store");

    @Test
    void listsEveryCommandWithItsOptions() throws IOException {
        Map<String, Set<String>> listed = new TreeMap<>();
        for (List<String> row : rows("## Commands")) {
            find("`([a-z -]+)`", row.get(0)).forEach(command -> listed.put(command, find("`(--[a-z-]+)", row.get(1))));
        }

        Map<String, Set<String>> actual = new TreeMap<>();
        leaves(Warren.commandLine())
                .map(CommandLine::getCommandSpec)
                .forEach(command -> actual.put(
                        command.qualifiedName().replaceFirst("warren ", ""),
                        command.options().stream()
                                .map(OptionSpec::longestName)
                                .filter(option -> !SHARED_OPTIONS.contains(option))
                                .collect(toSet())));
        assertThat(listed).isEqualTo(actual);
    }

    @Test
    void listsEverySettingThatTheCodeReads() throws IOException {
        Set<String> read = inSource("", "(?:\"|\\{\\{)(warren\\.[a-z.-]*[a-z])[\"}]");
        read.removeAll(NOT_SETTINGS);

        assertThat(defaults().keySet()).isEqualTo(read).isEqualTo(SettingNames.ALL);
    }

    @Test
    void givesTheShippedDefaults(@TempDir Path empty) throws IOException {
        Properties shipped = new CommandSettings(Map.of(), empty).shipped();
        Map<String, String> warrens = new TreeMap<>();
        shipped.stringPropertyNames().stream()
                .filter(key -> key.startsWith("warren."))
                .forEach(key -> warrens.put(key, shipped.getProperty(key)));

        assertThat(warrens).isNotEmpty();
        assertThat(defaults()).containsAllEntriesOf(warrens);
    }

    @Test
    void listsEveryStockOptionThatIsRefused() throws IOException {
        Set<String> refused = inSource("component", "refuse\\(\\s*\"(\\w+)");

        assertThat(refused).contains("retry", "deadLetterQueue");
        assertThat(find("`(\\w+)", rows("### Refused") + " " + rows("### Changed")))
                .containsAll(refused);
    }

    private static Stream<CommandLine> leaves(CommandLine command) {
        return command.getSubcommands().isEmpty()
                ? Stream.of(command)
                : command.getSubcommands().values().stream().flatMap(ReferenceTest::leaves);
    }

    private static Map<String, String> defaults() throws IOException {
        Map<String, String> defaults = new TreeMap<>();
        rows("## Settings")
                .forEach(row ->
                        defaults.put(row.get(0).replace("`", ""), row.get(1).replace("`", "")));
        return defaults;
    }

    /** The cells of the rows under a heading that have code in their first cell. */
    private static List<List<String>> rows(String heading) throws IOException {
        return Files.readAllLines(Path.of("docs/reference.md")).stream()
                .dropWhile(line -> !line.equals(heading))
                .skip(1)
                .takeWhile(line -> !line.startsWith("#"))
                .filter(line -> line.startsWith("| `"))
                .map(line -> Stream.of(line.substring(1).split("(?<!\\\\)\\|"))
                        .map(String::strip)
                        .toList())
                .toList();
    }

    private static Set<String> inSource(String folder, String regex) throws IOException {
        Set<String> found = new HashSet<>();
        try (Stream<Path> files = Files.walk(Path.of("src/main/java/dev/warren", folder))) {
            for (Path file : files.filter(file -> Files.isRegularFile(file) && !file.endsWith("SettingNames.java"))
                    .toList()) {
                found.addAll(find(regex, Files.readString(file)));
            }
        }
        return found;
    }

    private static Set<String> find(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .collect(toSet());
    }
}
