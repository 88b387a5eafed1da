package dev.warren.amqp.operate;

import com.rabbitmq.client.AMQP.BasicProperties;
import dev.warren.testing.BareClient;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes dead letters as Warren parks them. */
public final class Parked {

    private Parked() {}

    /** Parks {@code 0} to {@code count - 1}, each with its number as text and {@code m} and its number as id. */
    public static List<String> letters(BareClient client, String dead, @Nullable String home, int count) {
        List<String> bodies =
                IntStream.range(0, count).mapToObj(Integer::toString).toList();
        client.call(channel -> {
            for (String body : bodies) {
                channel.basicPublish("", dead, properties("m" + body, home), body.getBytes(StandardCharsets.UTF_8));
            }
            return channel.waitForConfirms();
        });
        return bodies;
    }

    public static BasicProperties properties(String id, @Nullable String home) {
        Map<String, Object> headers = new HashMap<>(Map.of(
                "warren-format", 1,
                "warren-cause", "It broke",
                "warren-route", "worker",
                "warren-attempts", 4,
                "warren-failed-at", "2026-01-02T03:04:05Z",
                "warren-exchange", "amq.fanout",
                "warren-routing-key", "first.key",
                "customer", "7"));
        if (home != null) {
            headers.put("warren-queue", home);
        }
        return new BasicProperties.Builder()
                .messageId(id)
                .deliveryMode(2)
                .headers(headers)
                .build();
    }

    /** Declares the dead queue of a queue, as Warren does. */
    public static String queue(BareClient client, String home) {
        return queue(client, home, Map.of("x-queue-type", "quorum", "x-delivery-limit", -1));
    }

    static String queue(BareClient client, String home, Map<String, Object> arguments) {
        return client.call(channel -> channel.queueDeclare(home + ".dead", true, false, false, arguments))
                .getQueue();
    }
}
