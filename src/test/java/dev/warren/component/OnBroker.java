package dev.warren.component;

import com.rabbitmq.client.AMQP.BasicProperties;
import dev.warren.testing.BareClient;
import dev.warren.testing.TestBroker;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.BeforeEach;

/** Routes on a shared broker. The subclasses that run on both brokers are the conformance suite. */
abstract class OnBroker extends RouteBench {
    TestBroker broker;
    BareClient client;

    @BeforeEach
    void connect(TestBroker given, BareClient bare) {
        broker = given;
        client = bare;
        connectTo(given.url());
    }

    void publish(String text, BasicProperties.Builder properties) {
        client.publish("", in, properties.build(), text.getBytes(StandardCharsets.UTF_8));
    }

    static BasicProperties.Builder message() {
        return new BasicProperties.Builder();
    }
}
