package dev.warren.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;
import org.springframework.util.FileSystemUtils;

/**
 * A RabbitMQ node of a test's own, on free loopback ports with its data in a temporary folder, which the test may
 * kill, restart and reconfigure. It needs {@code rabbitmq-server} on the PATH; without it the test is skipped.
 *
 * <pre>{@code
 * try (RabbitNode node = RabbitNode.start("consumer_timeout = 2000"); BareClient client = node.client()) { ... }
 * }</pre>
 */
public final class RabbitNode implements AutoCloseable {

    /** Makes 4.2 refuse what 4.3 refuses. A node's own line for the same key takes its place. */
    static final String REFUSE_TRANSIENT_QUEUES = "deprecated_features.permit.transient_nonexcl_queues = false";

    private final int port = Ports.free();
    private final int distributionPort = Ports.free();
    private final Path folder = Unchecked.get(() -> Files.createTempDirectory("warren-rabbit"));
    private volatile @Nullable Process process;

    RabbitNode() {
        Erlang.writeCookie(folder);
    }

    /** Starts a node with these extra lines of {@code rabbitmq.conf}, and waits until it accepts connections. */
    public static RabbitNode start(String... config) {
        assumeInstalled();
        RabbitNode node = new RabbitNode();
        node.configure(List.of(config));
        node.restart();
        return node;
    }

    static boolean isInstalled() {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(entry -> new File(entry, "rabbitmq-server").canExecute());
    }

    static void assumeInstalled() {
        if (!isInstalled()) {
            Assumptions.abort(Skip.because("This test starts its own RabbitMQ: put rabbitmq-server on the PATH"));
        }
    }

    public String name() {
        return "warren" + port + "@localhost";
    }

    public int port() {
        return port;
    }

    public String url() {
        return "amqp://guest:guest@127.0.0.1:" + port;
    }

    public TestBroker broker() {
        return TestBroker.rabbit(url());
    }

    /** A new client, for the caller to close. */
    public BareClient client() {
        return new BareClient(broker());
    }

    public boolean isRunning() {
        Process running = process;
        return running != null && running.isAlive();
    }

    /**
     * {@code kill -9}, about a second after the call. RabbitMQ 4.2 saves its list of quorum queues lazily, and a node
     * killed soon after a declaration comes back without that queue's log, so that list is saved first. Messages get no
     * such help.
     */
    public void kill() {
        if (isRunning()) {
            ctl("eval", "[dets:sync(Table) || Table <- dets:all()].");
        }
        destroy();
    }

    private void destroy() {
        Process running = process;
        if (running != null) {
            running.destroyForcibly().onExit().join();
        }
    }

    /** An orderly shutdown. */
    public void stop() {
        Process running = process;
        if (running != null) {
            running.destroy();
            running.onExit().join();
        }
    }

    /** Stops the node if it runs, starts it on the same port and data, and waits until it accepts connections. */
    public void restart() {
        stop();
        launch();
        awaitListening();
    }

    /** Runs {@code rabbitmqctl} on this node and returns its output, or throws with that output. */
    public String ctl(String... arguments) {
        return tool("rabbitmqctl", arguments);
    }

    /** Runs another of RabbitMQ's tools, such as {@code rabbitmq-queues}, on this node. */
    public String tool(String program, String... arguments) {
        List<String> command = new ArrayList<>(List.of(program, "-q", "-n", name(), "--erlang-cookie", Erlang.COOKIE));
        command.addAll(List.of(arguments));
        return Unchecked.get(() -> {
            Process tool = Tether.start(Erlang.program(folder, command));
            tool.getOutputStream().close();
            String output = new String(tool.getInputStream().readAllBytes(), UTF_8);
            if (tool.waitFor() != 0) {
                throw new IllegalStateException(program + " " + String.join(" ", arguments) + " failed: " + output);
            }
            return output.strip();
        });
    }

    /** Raises or clears the memory alarm, which blocks publishers. */
    public void memoryAlarm(boolean raised) {
        ctl("set_vm_memory_high_watermark", raised ? "0.0000001" : "0.6");
    }

    /** Raises or clears the disk alarm, which blocks publishers. */
    public void diskAlarm(boolean raised) {
        ctl("set_disk_free_limit", raised ? "1000000GB" : "50MB");
    }

    /** Adds a user with these permission patterns on the virtual host {@code /}, and returns the URL for that user. */
    public String addUser(String user, String password, String configure, String write, String read) {
        ctl("add_user", user, password);
        ctl("set_permissions", "-p", "/", user, configure, write, read);
        return "amqp://" + user + ":" + password + "@127.0.0.1:" + port;
    }

    /** Sets a policy, given as JSON, on the queues whose names match the pattern. */
    public void setPolicy(String name, String pattern, String definition) {
        ctl("set_policy", "--apply-to", "queues", name, pattern, definition);
    }

    /** What the node has logged so far. */
    public String log() {
        return Unchecked.get(() -> new String(Files.readAllBytes(folder.resolve("node.log")), UTF_8));
    }

    @Override
    public void close() {
        destroy();
        Unchecked.run(() -> FileSystemUtils.deleteRecursively(folder));
    }

    void configure(List<String> extra) {
        List<String> defaults = List.of("listeners.tcp.1 = 127.0.0.1:" + port, REFUSE_TRANSIENT_QUEUES);
        Unchecked.run(() -> {
            // RabbitMQ reads a folder's files in the order of their names, and the last value of a key wins.
            Path config = Files.createDirectories(folder.resolve("conf.d"));
            Files.write(config.resolve("1-defaults.conf"), defaults);
            Files.write(config.resolve("2-test.conf"), extra);
        });
    }

    void launch() {
        ProcessBuilder server = Erlang.program(folder, List.of("rabbitmq-server"))
                .redirectOutput(Redirect.appendTo(folder.resolve("node.log").toFile()));
        Map<String, String> env = server.environment();
        env.put("RABBITMQ_NODENAME", name());
        env.put("RABBITMQ_DIST_PORT", String.valueOf(distributionPort));
        env.put("RABBITMQ_LOGS", "-");
        Map.of(
                        "RABBITMQ_CONFIG_FILE", "rabbitmq.conf",
                        "RABBITMQ_CONFIG_FILES", "conf.d",
                        "RABBITMQ_ADVANCED_CONFIG_FILE", "advanced.config",
                        "RABBITMQ_ENABLED_PLUGINS_FILE", "enabled_plugins",
                        "RABBITMQ_MNESIA_BASE", "data",
                        "RABBITMQ_LOG_BASE", "log")
                .forEach((variable, file) ->
                        env.put(variable, folder.resolve(file).toString()));
        process = Tether.start(server);
    }

    void awaitListening() {
        await("RabbitMQ to start").atMost(Duration.ofMinutes(3)).until(() -> !isRunning() || isListening());
        if (!isRunning()) {
            throw new IllegalStateException("RabbitMQ did not start:\n" + log());
        }
    }

    private boolean isListening() {
        try (Socket socket = new Socket("127.0.0.1", port)) {
            return socket.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }
}
