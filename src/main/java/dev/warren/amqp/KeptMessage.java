package dev.warren.amqp;

import com.rabbitmq.client.AMQP.BasicProperties;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The format of a message that Warren puts into a retry queue, a dead queue or back into its own queue. The body and
 * the properties stay as they were, except for those that the broker would act on again, which move into headers.
 * Stored messages outlive releases, so a change here needs a new {@link #VERSION} and must still read the old one.
 */
public final class KeptMessage {

    /** The header in which a quorum queue counts the earlier deliveries. */
    public static final String DELIVERY_COUNT = "x-delivery-count";

    private static final int VERSION = 1;
    private static final String FORMAT = "warren-format";
    private static final String CAUSE = "warren-cause";
    private static final String ROUTE = "warren-route";
    private static final String QUEUE = "warren-queue";
    private static final String ATTEMPTS = "warren-attempts";
    private static final String FAILED_AT = "warren-failed-at";
    private static final String DUE = "warren-due";
    private static final String EXCHANGE = "warren-exchange";
    private static final String ROUTING_KEY = "warren-routing-key";
    private static final String USER_ID = "warren-user-id";
    private static final String EXPIRATION = "warren-expiration";
    private static final String PRIORITY = "warren-priority";
    private static final String DELIVERY_MODE = "warren-delivery-mode";
    private static final String PACKED = "warren-packed";
    private static final Set<String> HEADERS = Set.of(
            FORMAT,
            CAUSE,
            ROUTE,
            QUEUE,
            ATTEMPTS,
            FAILED_AT,
            DUE,
            EXCHANGE,
            ROUTING_KEY,
            USER_ID,
            EXPIRATION,
            PRIORITY,
            DELIVERY_MODE,
            PACKED);
    /** Left free in the frame for the headers that the broker adds. */
    private static final int SPARE_BYTES = 512;

    private KeptMessage() {}

    /**
     * A failed message for a retry or dead queue, addressed as the original was.
     *
     * @param due when its next attempt is, or null if it has none
     */
    static Message failed(Message original, String id, Failure failure, @Nullable Instant due, int frameBytes) {
        Map<String, @Nullable Object> notes = new HashMap<>();
        notes.put(CAUSE, failure.cause());
        notes.put(ROUTE, failure.route());
        notes.put(ATTEMPTS, failure.attempts());
        notes.put(FAILED_AT, failure.at().toString());
        note(notes, QUEUE, failure.queue());
        note(notes, DUE, due == null ? null : due.toEpochMilli());
        note(notes, PRIORITY, original.properties().getPriority());
        return wrap(original, original.properties().builder().messageId(id).priority(null), notes, frameBytes);
    }

    /** A message as a new one at the end of a queue, whose consumers in Warren see it as it was first published. */
    public static Message afresh(Message stored, String queue) {
        Message original = original(stored, true);
        Map<String, @Nullable Object> notes = new HashMap<>();
        note(notes, DUE, stored.headers().get(DUE));
        return wrap(original, original.properties().builder(), notes, Wire.FRAME_BYTES)
                .to("", queue);
    }

    /** A dead letter as a new message at the end of a queue, with its cause, and with no deliveries counted. */
    public static Message renewed(Message stored, String queue) {
        Failure failure = failure(stored);
        String id = stored.properties().getMessageId();
        return failure == null || id == null
                ? afresh(stored, queue)
                : failed(original(stored, true), id, failure, null, Wire.FRAME_BYTES)
                        .to("", queue);
    }

    private static Message wrap(
            Message original, BasicProperties.Builder properties, Map<String, @Nullable Object> notes, int frameBytes) {
        BasicProperties was = original.properties();
        notes.put(FORMAT, VERSION);
        notes.put(EXCHANGE, original.exchange());
        notes.put(ROUTING_KEY, original.routingKey());
        note(notes, USER_ID, was.getUserId());
        note(notes, EXPIRATION, was.getExpiration());
        note(notes, DELIVERY_MODE, was.getDeliveryMode());
        Map<String, @Nullable Object> headers = new HashMap<>(original.headers());
        headers.remove(DELIVERY_COUNT);
        headers.keySet().removeAll(HEADERS);
        for (String name : Wire.COPY_HEADERS) {
            note(headers, moved(name), headers.remove(name));
        }
        headers.putAll(notes);
        BasicProperties kept = Wire.encodable(properties
                .userId(null)
                .expiration(null)
                .deliveryMode(Message.PERSISTENT)
                .headers(headers)
                .build());
        return Wire.size(kept) + SPARE_BYTES <= frameBytes
                ? new Message(original.exchange(), original.routingKey(), kept, original.body())
                : pack(original, kept, notes);
    }

    /** Headers that leave no room for Warren's own go in front of the body, as the frame that carried them. */
    private static Message pack(Message original, BasicProperties kept, Map<String, @Nullable Object> notes) {
        byte[] frame;
        try {
            frame = kept.toFrame(0, 0).getPayload();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        byte[] body = Arrays.copyOf(frame, frame.length + original.body().length);
        System.arraycopy(original.body(), 0, body, frame.length, original.body().length);
        notes.put(PACKED, frame.length);
        return new Message(
                original.exchange(),
                original.routingKey(),
                kept.builder().headers(notes).build(),
                body);
    }

    /**
     * The message as it was first published. One that Warren has not kept is returned as it is.
     *
     * @param trusted whether to believe the user id in its headers, which, unlike the property, anyone can write
     */
    public static Message original(Message stored, boolean trusted) {
        if (!isKept(stored)) {
            return stored;
        }
        Message kept = unpack(stored);
        Map<String, @Nullable Object> headers = new HashMap<>(kept.headers());
        headers.keySet().removeAll(HEADERS);
        for (String name : Wire.COPY_HEADERS) {
            note(headers, name, headers.remove(moved(name)));
        }
        BasicProperties.Builder properties = kept.properties()
                .builder()
                .headers(headers.isEmpty() ? null : headers)
                .expiration(kept.header(EXPIRATION))
                .deliveryMode(kept.headers().get(DELIVERY_MODE) instanceof Integer mode ? mode : null);
        if (kept.headers().get(PRIORITY) instanceof Integer priority) {
            properties.priority(priority);
        }
        if (trusted && kept.header(USER_ID) != null) {
            properties.userId(kept.header(USER_ID));
        }
        return new Message(
                text(kept, EXCHANGE, kept.exchange()),
                text(kept, ROUTING_KEY, kept.routingKey()),
                properties.build(),
                kept.body());
    }

    static boolean isKept(Message stored) {
        return Integer.valueOf(VERSION).equals(stored.headers().get(FORMAT));
    }

    /** The message as it was first published and, if it is a dead letter, with the headers that say how it failed. */
    static Message withFailure(Message stored) {
        Message original = original(stored, false);
        if (!isKept(stored) || failure(stored) == null) {
            return original;
        }
        Map<String, @Nullable Object> headers = new HashMap<>(original.headers());
        Stream.of(CAUSE, ROUTE, QUEUE, ATTEMPTS, FAILED_AT)
                .forEach(name -> note(headers, name, stored.headers().get(name)));
        return new Message(
                original.exchange(),
                original.routingKey(),
                original.properties().builder().headers(headers).build(),
                original.body());
    }

    private static Message unpack(Message stored) {
        byte[] body = stored.body();
        if (!(stored.headers().get(PACKED) instanceof Integer length) || length < 0 || length > body.length) {
            return stored;
        }
        try (DataInputStream frame = new DataInputStream(new ByteArrayInputStream(body, 0, length))) {
            frame.skipNBytes(Short.BYTES); // the class id
            return new Message(
                    stored.exchange(),
                    stored.routingKey(),
                    new BasicProperties(frame),
                    Arrays.copyOfRange(body, length, body.length));
        } catch (IOException | RuntimeException e) {
            // Someone else wrote that header. The message is whole as it is.
            return stored;
        }
    }

    /** What a waiting or parked message says of its last attempt, or null if Warren did not put it there. */
    public static @Nullable Failure failure(Message stored) {
        String cause = stored.header(CAUSE);
        if (cause == null || !(stored.headers().get(ATTEMPTS) instanceof Integer attempts)) {
            return null;
        }
        try {
            Instant at = Instant.parse(text(stored, FAILED_AT, ""));
            return new Failure(cause, text(stored, ROUTE, ""), stored.header(QUEUE), attempts, at);
        } catch (DateTimeParseException e) {
            return null;
        }
    }

    /** How long a message from a retry queue has yet to wait. */
    static long millisUntilDue(Message stored) {
        return stored.headers().get(DUE) instanceof Long due ? due - System.currentTimeMillis() : 0;
    }

    private static String moved(String header) {
        return "warren-" + header.toLowerCase(Locale.ROOT);
    }

    private static String text(Message message, String header, String otherwise) {
        String value = message.header(header);
        return value == null ? otherwise : value;
    }

    private static void note(Map<String, @Nullable Object> headers, String name, @Nullable Object value) {
        if (value != null) {
            headers.put(name, value);
        }
    }
}
