package dev.warren.embedded;

import static dev.warren.testing.BareClient.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import dev.warren.testing.BareClient;
import dev.warren.testing.OnEmbedded;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@OnEmbedded
class NeedsRabbitTest {

    @Test
    void whatOnlyRabbitCanDoIsRefusedByName(BareClient client) {
        BasicProperties copied = new BasicProperties.Builder()
                .headers(Map.of("CC", List.of("other")))
                .build();

        Map<String, String> refusals = Map.of(
                "x-expires", ofQueue(client, Map.of("x-expires", 1000)),
                "x-max-length-bytes", ofQueue(client, Map.of("x-max-length-bytes", 1000)),
                "reject-publish-dlx", ofQueue(client, Map.of("x-overflow", "reject-publish-dlx")),
                "stream", ofQueue(client, Map.of("x-queue-type", "stream")),
                "${user.home}",
                        Refusals.of(client, channel -> channel.queueDeclare("${user.home}", true, false, false, null)),
                "${java.home}",
                        Refusals.of(
                                client, channel -> channel.queueBind(client.queue("q"), "amq.topic", "${java.home}")),
                "x-consistent-hash", Refusals.of(client, channel -> channel.exchangeDeclare("x", "x-consistent-hash")),
                "alternate-exchange",
                        Refusals.of(
                                client,
                                channel -> channel.exchangeDeclare(
                                        "x", "direct", true, false, Map.of("alternate-exchange", "y"))),
                "transaction", Refusals.of(client, Channel::txSelect),
                "CC", Refusals.ofPublish(client, "", copied, 1));

        refusals.forEach((feature, refusal) -> assertThat(refusal).contains(feature, "needs RabbitMQ"));
    }

    @Test
    void bindingExchangesClosesTheConnectionWithTheReason(BareClient client) {
        String from = client.exchange("from", "fanout");
        String to = client.exchange("to", "fanout");

        assertThatThrownBy(() -> client.channel().exchangeBind(to, from, ""))
                .hasStackTraceContaining("Binding an exchange to an exchange needs RabbitMQ");
    }

    private static String ofQueue(BareClient client, Map<String, Object> arguments) {
        return Refusals.of(client, channel -> channel.queueDeclare(unique("refused"), true, false, false, arguments));
    }
}
