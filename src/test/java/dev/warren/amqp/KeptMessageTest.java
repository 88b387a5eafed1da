package dev.warren.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KeptMessageTest {
    private static final byte[] BODY = "body".getBytes(UTF_8);
    private static final Failure FAILURE = new Failure("boom", "relay", "in", 2, Instant.parse("2027-01-02T03:04:05Z"));
    private static final BasicProperties ORIGINAL = new BasicProperties.Builder()
            .messageId("m1")
            .correlationId("c1")
            .userId("ann")
            .expiration("60000")
            .priority(7)
            .deliveryMode(1)
            .headers(Map.of("colour", "red", "CC", List.of("copy")))
            .build();

    /** Format 1, as it lies in users' queues. This must stay readable in every release. */
    private static final BasicProperties FORMAT_1 = new BasicProperties.Builder()
            .messageId("m1")
            .correlationId("c1")
            .deliveryMode(2)
            .headers(Map.ofEntries(
                    Map.entry("colour", "red"),
                    Map.entry("warren-format", 1),
                    Map.entry("warren-cause", "boom"),
                    Map.entry("warren-route", "relay"),
                    Map.entry("warren-queue", "in"),
                    Map.entry("warren-attempts", 2),
                    Map.entry("warren-failed-at", "2027-01-02T03:04:05Z"),
                    Map.entry("warren-due", 1_798_859_050_000L),
                    Map.entry("warren-exchange", "orders"),
                    Map.entry("warren-routing-key", "new"),
                    Map.entry("warren-user-id", "ann"),
                    Map.entry("warren-expiration", "60000"),
                    Map.entry("warren-priority", 7),
                    Map.entry("warren-delivery-mode", 1),
                    Map.entry("warren-cc", List.of("copy"))))
            .build();

    @Test
    void writesFormat1() {
        assertThat(keep(ORIGINAL).properties()).isEqualTo(FORMAT_1);
    }

    @Test
    void readsFormat1() {
        Message stored = new Message("", "in.retry.2", FORMAT_1, BODY);

        assertThat(KeptMessage.original(stored, true)).isEqualTo(new Message("orders", "new", ORIGINAL, BODY));
        assertThat(KeptMessage.failure(stored)).isEqualTo(FAILURE);
    }

    @Test
    void aHeaderCannotForgeAUserId() {
        Message forged = new Message("", "in", FORMAT_1, BODY);

        assertThat(KeptMessage.original(forged, false).properties().getUserId()).isNull();
    }

    @Test
    void headersThatFillTheFrameTravelInTheBody() {
        Map<String, Object> headers = new HashMap<>(Map.of("big", "x".repeat(Wire.FRAME_BYTES - 200)));
        Message kept = keep(ORIGINAL.builder().headers(headers).build());
        Wire.check(kept, Wire.FRAME_BYTES);

        Message restored = KeptMessage.original(kept, true);

        assertThat(restored.body()).isEqualTo(BODY);
        assertThat(restored.headers()).containsOnlyKeys("big");
        assertThat(restored.header("big")).isEqualTo(headers.get("big"));
        assertThat(restored.properties().getPriority()).isEqualTo(7);
        assertThat(KeptMessage.failure(kept)).isEqualTo(FAILURE);
    }

    @Test
    void aPropertyThatWasNotUtf8CanStillBeParked() {
        Message kept =
                keep(ORIGINAL.builder().correlationId("\uFFFD".repeat(200)).build());

        Wire.check(kept, Wire.FRAME_BYTES);
        assertThat(kept.properties().getCorrelationId()).isEqualTo("?".repeat(200));
    }

    @Test
    void longQueueNamesGetDistinctDeadQueuesThatFit() {
        String stem = "队".repeat(84);

        assertThat(List.of(QueueNames.dead(stem + "a"), QueueNames.dead(stem + "b")))
                .doesNotHaveDuplicates()
                .allMatch(name -> Wire.isShort(name) && name.endsWith(".dead"));
    }

    private static Message keep(BasicProperties properties) {
        Message original = new Message("orders", "new", properties, BODY);
        return KeptMessage.failed(original, "m1", FAILURE, FAILURE.at().plusSeconds(5), Wire.FRAME_BYTES);
    }
}
