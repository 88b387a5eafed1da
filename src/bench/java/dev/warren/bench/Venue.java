package dev.warren.bench;

import dev.warren.bench.contenders.Twist;
import dev.warren.testing.Ports;
import dev.warren.testing.RabbitNode;
import dev.warren.testing.TcpProxy;
import dev.warren.testing.TestBroker;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.awaitility.Awaitility;

/**
 * The broker of a job.
 *
 * @param broker where the driver reaches it
 * @param url where the contenders reach it
 */
record Venue(TestBroker broker, String url, ProcessHandle process, Runnable ending) implements AutoCloseable {
    private static final Duration DISTANCE = Duration.ofMillis(5);

    static Venue open(Twist twist, RabbitNode rabbit, Path folder) throws IOException {
        if (twist == Twist.EMBEDDED) {
            return embedded(Files.createDirectories(folder.resolve("broker")));
        }
        ProcessHandle erlang = ProcessHandle.current()
                .descendants()
                .filter(child -> child.info().command().orElse("").endsWith("beam.smp"))
                .findFirst()
                .orElseThrow();
        if (twist == Twist.DISTANT) {
            TcpProxy proxy = TcpProxy.to(rabbit.broker());
            proxy.delay(DISTANCE);
            return new Venue(rabbit.broker(), proxy.url(), erlang, proxy::close);
        }
        return new Venue(rabbit.broker(), rabbit.url(), erlang, () -> {});
    }

    private static Venue embedded(Path folder) {
        int port = Ports.free();
        Jvm jvm = new Jvm(
                List.of("-jar", Commands.JAR, "broker", "-p", "warren.embedded.port=" + port), folder, Redirect.PIPE);
        TestBroker broker = new TestBroker("amqp://guest:guest@127.0.0.1:" + port, true);
        Awaitility.await("the embedded broker")
                .atMost(Duration.ofMinutes(2))
                .ignoreExceptions()
                .untilAsserted(() -> broker.connectionFactory().newConnection().close());
        return new Venue(broker, broker.url(), jvm.handle(), jvm::close);
    }

    @Override
    public void close() {
        ending.run();
    }
}
