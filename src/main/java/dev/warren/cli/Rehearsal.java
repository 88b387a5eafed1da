package dev.warren.cli;

import dev.warren.embedded.EmbeddedBroker;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

/**
 * Runs the short commands once, so that the JVM can list the classes for {@link ClassData}. It has a broker of its own
 * on a free loopback port, and writes only to the working folder.
 */
final class Rehearsal {

    private Rehearsal() {}

    public static void main(String[] args) {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        int status = 0;
        try (EmbeddedBroker broker = EmbeddedBroker.start(Path.of("broker"), 0)) {
            for (List<String> command : List.of(
                    List.of("send", "--broker", broker.url()),
                    List.of("emit-log-topic", "--broker", broker.url(), "--dsl", "java"),
                    List.of("init", "project"),
                    List.of("check", "project/routes", "-p", "greeting=Hello"),
                    List.of("test", "project/routes", "-p", "greeting=Hello"))) {
                status |= Warren.execute(nowhere, nowhere, command.toArray(String[]::new));
            }
        }
        System.exit(status);
    }
}
