package dev.warren.testing;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@code warren} command line, to run as a real process: the jar in the system property {@code warren.jar} if that is
 * set, else the classes under test.
 *
 * <pre>{@code
 * try (WarrenProcess receiver = warren("receive").broker(broker.url()).in(folder).start()) {
 *     receiver.awaitOut("Waiting for messages");
 *     assertThat(warren("send", "hi").broker(broker.url()).run().exitStatus()).isZero();
 *     receiver.awaitOut("Received hi");
 * }
 * }</pre>
 */
public final class WarrenCommand {

    private final List<String> arguments;
    private final List<String> jvmOptions = new ArrayList<>();
    private final Map<String, String> environment = new HashMap<>();
    private @Nullable Path folder;
    private @Nullable String mainClass;
    private String classPath = System.getProperty("java.class.path");
    private @Nullable String executable;
    private boolean fullSpeed;

    private WarrenCommand(String... arguments) {
        this.arguments = new ArrayList<>(List.of(arguments));
    }

    public static WarrenCommand warren(String... arguments) {
        return new WarrenCommand(arguments);
    }

    /** Another main class from the test class path, in place of Warren's. */
    public static WarrenCommand java(Class<?> main, String... arguments) {
        WarrenCommand command = new WarrenCommand(arguments);
        command.mainClass = main.getName();
        return command;
    }

    /** For {@link #java}: leaves Warren's own classes off the class path, so that Camel is as it comes. */
    public WarrenCommand withoutWarren() {
        classPath = without("classes");
        return this;
    }

    /** Any program, such as the launcher. */
    public static WarrenCommand exec(Object executable, String... arguments) {
        WarrenCommand command = new WarrenCommand(arguments);
        command.executable = executable.toString();
        return command;
    }

    public WarrenCommand with(String... more) {
        arguments.addAll(List.of(more));
        return this;
    }

    public WarrenCommand broker(String url) {
        return with("--broker", url);
    }

    public WarrenCommand property(String key, Object value) {
        return with("-p", key + "=" + value);
    }

    /** The working folder. By default each process gets an empty one under {@code target}. */
    public WarrenCommand in(Path workingFolder) {
        folder = workingFolder;
        return this;
    }

    public WarrenCommand env(String name, String value) {
        environment.put(name, value);
        return this;
    }

    public WarrenCommand jvm(String... options) {
        jvmOptions.addAll(List.of(options));
        return this;
    }

    /** Leaves the JVM its optimizing compiler, which short runs are quicker without. */
    public WarrenCommand fullSpeed() {
        fullSpeed = true;
        return this;
    }

    public WarrenProcess start() {
        List<String> command = new ArrayList<>(executable == null ? javaCommand() : List.of(executable));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command).directory((folder == null ? scratch() : folder).toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("WARREN_"));
        builder.environment().putAll(environment);
        return new WarrenProcess(Tether.start(builder), String.join(" ", arguments));
    }

    /** Runs the command to its end, with nothing on standard input. */
    public WarrenProcess run() {
        try (WarrenProcess process = start()) {
            process.input("");
            process.exitStatus();
            return process;
        }
    }

    private List<String> javaCommand() {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        if (!fullSpeed) {
            command.add("-XX:TieredStopAtLevel=1");
        }
        command.addAll(jvmOptions);
        command.addAll(program());
        return command;
    }

    private List<String> program() {
        String jar = System.getProperty("warren.jar");
        if (jar != null && mainClass == null) {
            return List.of("-jar", Path.of(jar).toAbsolutePath().toString());
        }
        // The tests' own resources, such as their log settings, would change what Warren prints.
        return mainClass == null
                ? List.of("-cp", without("test-classes"), "dev.warren.cli.Warren")
                : List.of("-cp", classPath, mainClass);
    }

    private String without(String outputFolder) {
        List<String> entries = new ArrayList<>(List.of(classPath.split(File.pathSeparator)));
        entries.removeIf(entry -> Path.of(entry).endsWith(outputFolder));
        return String.join(File.pathSeparator, entries);
    }

    static Path scratch() {
        return Unchecked.get(
                () -> Files.createTempDirectory(Files.createDirectories(Path.of("target", "scratch")), "warren"));
    }
}
