package dev.warren.bench;

import com.rabbitmq.client.Delivery;
import dev.warren.bench.contenders.Twist;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a job's messages carry, on the way in and on the way out. */
final class Messages {
    private static final int MANY_HEADERS = 50;
    private static final int FAILING_ONE_IN = 10;

    private Messages() {}

    static boolean fails(Twist twist, int number) {
        return twist == Twist.FAILING && number % FAILING_ONE_IN == 0;
    }

    static @Nullable Map<String, Object> headers(Twist twist, int number) {
        if (twist == Twist.HEADERS) {
            Map<String, Object> headers = new HashMap<>();
            for (int index = 0; index < MANY_HEADERS; index++) {
                headers.put("header" + index, "value" + index);
            }
            return headers;
        }
        if (twist.keys() > 0) {
            return Map.of("key", key(twist, number));
        }
        return fails(twist, number) ? Map.of("fail", true) : null;
    }

    static int number(byte[] body) {
        int number = 0;
        for (int at = 0; body[at] != ' '; at++) {
            number = number * 10 + body[at] - '0';
        }
        return number;
    }

    /** Whether a message arrived persistent, with its size, its headers and its routing key. */
    static boolean isIntact(Job job, Delivery delivery) {
        int number = number(delivery.getBody());
        Map<String, Object> sent = headers(job.twist, number);
        Map<String, Object> arrived = delivery.getProperties().getHeaders();
        // A route that numbers its own messages pads them all alike, so the early ones are a few digits short.
        int shortBy = job.bytes - delivery.getBody().length;
        return Integer.valueOf(2).equals(delivery.getProperties().getDeliveryMode())
                && shortBy >= 0
                && shortBy <= (job.work.consumes() ? 0 : 8)
                && (sent == null || (arrived != null && arrived.keySet().containsAll(sent.keySet())))
                && (job.twist.keys() == 0
                        || key(job.twist, number).equals(delivery.getEnvelope().getRoutingKey()));
    }

    private static String key(Twist twist, int number) {
        return "k" + number % twist.keys() + ".event";
    }
}
