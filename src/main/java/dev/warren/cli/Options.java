package dev.warren.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that commands share, mixed into each, and the way from them to settings, logs and an application. */
final class Options {
    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec command;

    @Option(
            names = "--broker",
            paramLabel = "URL",
            description = "The broker, as amqp[s]://user:password@host:port/vhost.")
    private @Nullable String broker;

    @Option(
            names = {"-p", "--property"},
            paramLabel = "KEY=VALUE",
            description = "A setting, over the environment and application.properties.")
    private Map<String, String> properties = new LinkedHashMap<>();

    private @Nullable Terminal terminal;

    /** Reads the settings, and sets up logging and the user's jars by them. A command calls this once, and first. */
    CommandSettings settings() {
        Map<String, String> given = new LinkedHashMap<>(properties);
        if (broker != null) {
            given.put(CommandSettings.BROKER, broker);
        }
        CommandSettings settings = new CommandSettings(given, Path.of(""));
        Logging.configure(settings, terminal());
        Extensions.install(settings);
        return settings;
    }

    /** Gives a setting as {@code -p} does, for an option that stands for one. */
    void set(String key, String value) {
        properties.put(key, value);
    }

    boolean hasBroker() {
        return broker != null;
    }

    Terminal terminal() {
        if (terminal == null) {
            terminal = new Terminal(commandLine().getOut(), commandLine().getErr());
        }
        return terminal;
    }

    /** What to throw for exit status 2. */
    ParameterException wrongUsage(String message) {
        return new ParameterException(commandLine(), message);
    }

    CommandLine commandLine() {
        return Objects.requireNonNull(command).commandLine();
    }
}
