package dev.warren.testing;

import com.rabbitmq.client.ConnectionFactory;
import dev.warren.embedded.EmbeddedBroker;
import java.net.URI;
import java.net.URISyntaxException;
import java.security.GeneralSecurityException;

/** Where a test finds its broker. */
public record TestBroker(String url, boolean embedded) {

    public static TestBroker rabbit(String url) {
        return new TestBroker(url, false);
    }

    public static TestBroker of(EmbeddedBroker broker) {
        return new TestBroker("amqp://guest:guest@127.0.0.1:" + broker.port(), true);
    }

    public String host() {
        return connectionFactory().getHost();
    }

    public int port() {
        return connectionFactory().getPort();
    }

    /** The same login and virtual host on another loopback port, such as a proxy's. */
    public TestBroker at(int port) {
        URI uri = URI.create(url);
        String login = uri.getRawUserInfo() == null ? "" : uri.getRawUserInfo() + "@";
        return new TestBroker(uri.getScheme() + "://" + login + "127.0.0.1:" + port + uri.getRawPath(), embedded);
    }

    /** A factory whose connections do not recover by themselves. */
    public ConnectionFactory connectionFactory() {
        ConnectionFactory factory = new ConnectionFactory();
        try {
            factory.setUri(url);
        } catch (URISyntaxException | GeneralSecurityException e) {
            throw new IllegalArgumentException("Not a broker's URL", e);
        }
        factory.setAutomaticRecoveryEnabled(false);
        return factory;
    }

    @Override
    public String toString() {
        return embedded ? "the embedded broker" : "RabbitMQ";
    }
}
