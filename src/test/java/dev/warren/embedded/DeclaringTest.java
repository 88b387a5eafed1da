package dev.warren.embedded;

import static dev.warren.testing.BareClient.eventually;
import static dev.warren.testing.BareClient.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.AuthenticationFailureException;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import dev.warren.testing.BareClient;
import dev.warren.testing.OnBothBrokers;
import dev.warren.testing.TestBroker;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

@OnBothBrokers
class DeclaringTest {

    private final BareClient client;

    DeclaringTest(BareClient client) {
        this.client = client;
    }

    @Test
    void aQueueCannotBeDeclaredAgainInAnotherWay() {
        String classic = client.queue("classic", Map.of());
        String quorum = client.queue("quorum");

        assertThat(Refusals.of(client, channel -> channel.queueDeclare(classic, false, false, false, null)))
                .isEqualTo("406 PRECONDITION_FAILED - inequivalent arg 'durable' for queue '" + classic
                        + "' in vhost '/': received 'false' but current is 'true'");
        assertThat(Refusals.of(client, channel -> channel.queueDeclare(quorum, true, false, false, null)))
                .startsWith("406 PRECONDITION_FAILED - inequivalent arg 'x-queue-type' for queue '" + quorum);
        assertThat(Refusals.of(
                        client,
                        channel -> channel.queueDeclare(classic, true, false, false, Map.of("x-message-ttl", 5))))
                .startsWith("406 PRECONDITION_FAILED - inequivalent arg 'x-message-ttl'");
        assertThat(client.call(channel ->
                                channel.queueDeclare(classic, true, false, false, Map.of("x-queue-type", "classic")))
                        .getQueue())
                .isEqualTo(classic);
    }

    @Test
    void anExchangeCannotBeDeclaredAgainInAnotherWay() {
        String exchange = client.exchange("logs", "topic");

        assertThat(Refusals.of(client, channel -> channel.exchangeDeclare(exchange, "direct", true)))
                .isEqualTo("406 PRECONDITION_FAILED - inequivalent arg 'type' for exchange '" + exchange
                        + "' in vhost '/': received 'direct' but current is 'topic'");
        assertThat(Refusals.of(client, channel -> channel.exchangeDeclare(exchange, "topic", false)))
                .startsWith("406 PRECONDITION_FAILED - inequivalent arg 'durable' for exchange");
    }

    @Test
    void invalidDeclarationsCloseOnlyTheChannel() {
        assertThat(Refusals.of(
                        client,
                        channel ->
                                channel.queueDeclare(unique("q"), true, false, true, Map.of("x-queue-type", "quorum"))))
                .startsWith("406 PRECONDITION_FAILED - invalid property 'auto-delete'");
        assertThat(Refusals.of(
                        client,
                        channel ->
                                channel.queueDeclare(unique("q"), true, false, false, Map.of("x-max-length", "ten"))))
                .startsWith("406 PRECONDITION_FAILED - invalid arg 'x-max-length'");
        assertThat(Refusals.of(client, channel -> channel.exchangeDeclare("amq.mine", "direct")))
                .startsWith("403 ACCESS_REFUSED");
        assertThat(Refusals.of(client, channel -> channel.basicGet("absent", true)))
                .isEqualTo("404 NOT_FOUND - no queue 'absent' in vhost '/'");
    }

    @Test
    void deletingWhatIsAbsentSucceeds() throws IOException {
        Channel channel = client.channel();

        channel.queueUnbind(client.queue("unbound"), client.exchange("unbound", "direct"), "key");
        channel.exchangeDelete(unique("absent"));

        assertThat(channel.queueDelete(unique("absent")).getMessageCount()).isZero();
    }

    @Test
    void anExclusiveQueueBelongsToItsConnectionAndGoesWithIt(TestBroker broker) throws IOException {
        String queue;
        try (BareClient owner = new BareClient(broker)) {
            queue = owner.channel().queueDeclare().getQueue();
            assertThat(Refusals.of(client, channel -> channel.queueDeclarePassive(queue)))
                    .startsWith("405 RESOURCE_LOCKED");
        }
        eventually().ignoreExceptions().until(() -> !client.exists(queue));
    }

    @Test
    void anAutoDeleteQueueGoesWithItsLastConsumer() throws IOException {
        Channel channel = client.channel();
        String queue = channel.queueDeclare().getQueue();
        String tag = channel.basicConsume(queue, (consumer, delivery) -> {}, consumer -> {});
        assertThat(client.consumers(queue)).isOne();

        channel.basicCancel(tag);

        eventually().until(() -> !client.exists(queue));
    }

    @Test
    void aWrongLoginOrVirtualHostIsRefusedByName(TestBroker broker) {
        ConnectionFactory wrongPassword = broker.connectionFactory();
        wrongPassword.setPassword("wrong");
        ConnectionFactory wrongHost = broker.connectionFactory();
        wrongHost.setVirtualHost("default");

        assertThatThrownBy(wrongPassword::newConnection).isInstanceOf(AuthenticationFailureException.class);
        assertThatThrownBy(wrongHost::newConnection).hasStackTraceContaining("NOT_ALLOWED - vhost default not found");
    }
}
