package dev.warren.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.warren.embedded.EmbeddedBrokerException.Kind;
import dev.warren.testing.BareClient;
import dev.warren.testing.Ports;
import dev.warren.testing.TestBroker;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedBrokerTest {

    @TempDir
    private Path folder;

    @Test
    void keepsMessagesThroughARestartOnAnotherPort() {
        Path data = folder.resolve("兔子 data");
        String queue;
        try (EmbeddedBroker broker = EmbeddedBroker.start(data, 0);
                BareClient client = new BareClient(TestBroker.of(broker))) {
            queue = client.queue("kept");
            client.publish(queue, "hello");
            assertThat(failureToStart(data, 0).kind()).isEqualTo(Kind.FOLDER_LOCKED);
        }
        int port = Ports.free();
        try (EmbeddedBroker broker = EmbeddedBroker.start(data, port);
                BareClient client = new BareClient(TestBroker.of(broker))) {
            assertThat(broker.url()).isEqualTo("amqp://127.0.0.1:" + port);
            assertThat(client.takeText(queue)).isEqualTo("hello");
        }
    }

    @Test
    void namesABusyPortAndLeavesTheFolderFree() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            EmbeddedBrokerException failure = failureToStart(folder, taken.getLocalPort());

            assertThat(failure.kind()).isEqualTo(Kind.PORT_BUSY);
            assertThat(failure).hasMessageContaining("127.0.0.1:" + taken.getLocalPort());
            assertThat(failureToStart(folder, taken.getLocalPort()).kind()).isEqualTo(Kind.PORT_BUSY);
        }
    }

    @Test
    void namesAFolderThatCannotBeCreated() throws IOException {
        Path file = Files.createFile(folder.resolve("file"));

        EmbeddedBrokerException failure = failureToStart(file, 0);

        assertThat(failure.kind()).isEqualTo(Kind.FOLDER_UNUSABLE);
        assertThat(failure).hasMessageContaining(file + " is not a folder");
    }

    @Test
    void leavesTheDataOfAnotherFormatAlone() throws IOException {
        Files.writeString(folder.resolve("format"), "2\n");

        assertThat(failureToStart(folder, 0)).hasMessageContaining("another version of Warren");
        assertThat(folder.resolve("format")).hasContent("2");
    }

    @Test
    void leavesADamagedStoreAlone() throws IOException {
        Path remains = Files.createDirectories(folder.resolve("store/default")).resolve("remains");
        Files.writeString(remains, "precious");

        assertThat(failureToStart(folder, 0)).hasMessageContaining("its store cannot be opened");
        assertThat(remains).hasContent("precious");
    }

    private static EmbeddedBrokerException failureToStart(Path data, int port) {
        return catchThrowableOfType(
                EmbeddedBrokerException.class,
                () -> EmbeddedBroker.start(data, port).close());
    }
}
