package dev.warren.component;

import static dev.warren.testing.BareClient.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.MetricsCollector;
import com.rabbitmq.client.impl.AMQConnection;
import com.rabbitmq.client.impl.ConnectionParams;
import com.rabbitmq.client.impl.Frame;
import com.rabbitmq.client.impl.FrameHandler;
import dev.warren.testing.OnBothBrokers;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Map;
import org.apache.camel.component.springrabbit.SpringRabbitMQConstants;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Java client cannot write or read such ids, so these tests do it in its frames, with one char for each byte. */
@OnBothBrokers
class BinaryIdsTest extends OnBroker {
    private static final String BINARY = "\u00ff\u0000a\u00c3";

    private Connection raw;
    private Channel channel;
    private volatile String lastHeader = "";

    @BeforeEach
    void connectRaw() throws Exception {
        ConnectionFactory factory = new ConnectionFactory() {
            @Override
            protected AMQConnection createConnection(
                    ConnectionParams params, FrameHandler frames, MetricsCollector metrics) {
                InvocationHandler watching = (proxy, method, arguments) -> {
                    Object result = method.invoke(frames, arguments);
                    if (result instanceof Frame frame && frame.type == AMQP.FRAME_HEADER) {
                        lastHeader = new String(frame.getPayload(), ISO_8859_1);
                    }
                    return result;
                };
                return new AMQConnection(params, (FrameHandler) Proxy.newProxyInstance(
                        getClass().getClassLoader(), new Class<?>[] {FrameHandler.class}, watching));
            }
        };
        factory.setUri(broker.url());
        factory.setAutomaticRecoveryEnabled(false);
        raw = factory.newConnection();
        channel = raw.createChannel();
    }

    @AfterEach
    void disconnectRaw() throws IOException {
        raw.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {BINARY, "warren-hex:ff", "warren-hex:no", "\u00ef\u00bf\u00bd", "\u00e4\u00bd\u00a0"})
    void bothIdsAreForwardedRetriedAndParkedExactly(String id) throws IOException {
        run(RELAY);

        for (String body : new String[] {"good", "bad"}) {
            send(body, id, BINARY + id, null);

            assertThat(takeHeader(body.equals("good") ? out : dead)).contains(onWire(id), onWire(BINARY + id));
        }
    }

    @Test
    void aReplyHasTheCallersId() throws IOException {
        String replies = client.queue("replies");
        String longest = "\u00fe".repeat(122);
        run(RELAY.replace("{{in}}", "{{in}}&exchangePattern=InOut"));

        send("good", longest, "m1", replies);

        assertThat(takeHeader(replies)).contains(onWire(longest));
    }

    @Test
    void aRouteCanTellTwoIdsApart() throws IOException {
        step("note", message -> seen.add(message.getIn().getHeader(SpringRabbitMQConstants.MESSAGE_ID, String.class)));
        run(RELAY.replace("failBad", "note"));

        send("x", "c", "\u00fe", null);
        send("x", "c", "\u00ff", null);

        eventually().untilAsserted(() -> assertThat(seen).containsExactly("warren-hex:fe", "warren-hex:ff"));
    }

    private void send(String body, String correlationId, String messageId, String replyTo) throws IOException {
        String correlationStandIn = "<".repeat(correlationId.length());
        String messageStandIn = "|".repeat(messageId.length());
        BasicProperties standIns = message()
                .contentType("text/plain")
                .contentEncoding("UTF-8")
                .headers(Map.of("colour", "red"))
                .deliveryMode(2)
                .priority(1)
                .correlationId(correlationStandIn)
                .replyTo(replyTo)
                .expiration("600000")
                .messageId(messageStandIn)
                .type("order")
                .build();
        BasicProperties exact = new BasicProperties() {
            @Override
            public Frame toFrame(int number, long size) throws IOException {
                String header = new String(standIns.toFrame(number, size).getPayload(), ISO_8859_1)
                        .replace(onWire(correlationStandIn), onWire(correlationId))
                        .replace(onWire(messageStandIn), onWire(messageId));
                return new Frame(AMQP.FRAME_HEADER, number, header.getBytes(ISO_8859_1));
            }
        };
        channel.basicPublish("", in, exact, body.getBytes(UTF_8));
    }

    private String takeHeader(String queue) {
        eventually().until(() -> client.exists(queue) && channel.basicGet(queue, true) != null);
        return lastHeader;
    }

    private static String onWire(String id) {
        return (char) id.length() + id;
    }
}
