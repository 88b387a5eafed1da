package dev.warren.component;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.testing.BareClient;
import dev.warren.testing.Ports;
import dev.warren.testing.RabbitNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;

/** A node that speaks TLS with a private authority, and insists on a client certificate. */
class TlsTest extends RouteBench {
    @TempDir
    static Path certificates;

    private static final int PORT = Ports.free();
    private static RabbitNode node;

    @BeforeAll
    static void startNode() throws Exception {
        keytool("-genkeypair -alias ca -keystore ca.p12 -keyalg EC -dname CN=ca -ext bc:c");
        keytool("-exportcert -alias ca -keystore ca.p12 -rfc -file ca.pem");
        for (String name : List.of("server", "client")) {
            Files.copy(certificates.resolve("ca.p12"), certificates.resolve(name + ".p12"));
            keytool(
                    "-genkeypair -alias %s -keystore %1$s.p12 -keyalg EC -dname CN=%1$s -signer ca -ext san=dns:localhost"
                            .formatted(name));
        }
        keytool("-delete -alias ca -keystore client.p12");
        KeyStore server =
                KeyStore.getInstance(certificates.resolve("server.p12").toFile(), "secret".toCharArray());
        node = RabbitNode.start(
                "listeners.ssl.default = 127.0.0.1:" + PORT,
                "ssl_options.cacertfile = " + certificates.resolve("ca.pem"),
                "ssl_options.certfile = "
                        + pem("CERTIFICATE", server.getCertificate("server").getEncoded()),
                "ssl_options.keyfile = "
                        + pem(
                                "PRIVATE KEY",
                                server.getKey("server", "secret".toCharArray()).getEncoded()),
                "ssl_options.verify = verify_peer",
                "ssl_options.fail_if_no_peer_cert = true");
        BareClient.eventually().until(() -> node.log().contains("started TLS"));
    }

    private static void keytool(String arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of((arguments + " -storepass secret").split(" ")));
        command.add(
                0, Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        Process keytool = new ProcessBuilder(command)
                .directory(certificates.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
        assertThat(keytool.waitFor()).as(output).isZero();
    }

    private static Path pem(String kind, byte[] der) throws Exception {
        return Files.writeString(
                certificates.resolve(kind.replace(' ', '-') + ".pem"),
                "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
                        .formatted(kind, Base64.getMimeEncoder().encodeToString(der)));
    }

    @AfterAll
    static void stopNode() {
        if (node != null) {
            node.close();
        }
    }

    @BeforeEach
    void configure() {
        connectTo("amqps://localhost:" + PORT);
        properties.setProperty("warren.tls.ca", certificates.resolve("ca.pem").toString());
        properties.setProperty(
                "warren.tls.keystore", certificates.resolve("client.p12").toString());
        properties.setProperty("warren.tls.keystore-password", "secret");
    }

    @Test
    void aPrivateAuthorityAndAClientCertificateWork() {
        run(RELAY);
        try (BareClient client = node.client()) {
            client.publish(in, "x");

            assertThat(client.takeText(out)).isEqualTo("x");
        }
    }

    @Test
    void anUntrustedCertificateIsRefused() {
        properties.remove("warren.tls.ca");

        assertThatCause(() -> run(RELAY)).hasMessageContainingAll("TLS", "certification path");
    }

    @Test
    void aCertificateForAnotherHostIsRefused() {
        connectTo("amqps://127.0.0.1:" + PORT);

        assertThatCause(() -> run(RELAY)).hasMessageContainingAll("TLS", "127.0.0.1 found");
    }

    @Test
    void aSpringFactoryWithOnlyAUriDoesNotTrustEveryCertificate() {
        properties.remove("warren.tls.ca");
        CachingConnectionFactory factory = new CachingConnectionFactory();
        factory.setUri("amqps://localhost:" + PORT);
        bean("factory", factory);

        assertThatCause(() -> run(RELAY)).hasMessageContainingAll("TLS", "certification path");
    }

    @Test
    void aWrongKeyStorePasswordIsNamedAndNotShown() {
        properties.setProperty("warren.tls.keystore-password", "not-the-secret");

        assertThatCause(() -> run(RELAY))
                .hasMessageContainingAll("client.p12", "password")
                .hasMessageNotContaining("not-the-secret");
    }
}
