package dev.warren.amqp.operate;

import com.rabbitmq.client.AMQP.BasicProperties;
import dev.warren.amqp.Failure;
import dev.warren.amqp.KeptMessage;
import dev.warren.amqp.Message;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Date;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.springframework.util.MimeType;

/** A message as an operator reads it: as it was first published, and with why it failed if it did. */
public final class Letter {
    private final Message stored;
    private final Message original;

    Letter(Message stored) {
        this.stored = stored;
        this.original = KeptMessage.original(stored, true);
    }

    Message stored() {
        return stored;
    }

    /** The message as it was first published. */
    public Message message() {
        return original;
    }

    /** Its message id, or an empty text. All that Warren parks have one. */
    public String id() {
        return Objects.requireNonNullElse(original.properties().getMessageId(), "");
    }

    /** Its last attempt, if Warren parked it. */
    public Optional<Failure> failure() {
        return Optional.ofNullable(KeptMessage.failure(stored));
    }

    /** Tells this letter from others with the same id, or with none. */
    public String fingerprint() {
        CRC32C body = new CRC32C();
        body.update(original.body());
        String marks = describe().toString() + body.getValue();
        return UUID.nameUUIDFromBytes(marks.getBytes(StandardCharsets.UTF_8)).toString();
    }

    /** The body, if it is text in its declared character set or else in UTF-8. */
    public Optional<String> text() {
        try {
            String text = charset()
                    .newDecoder()
                    .decode(ByteBuffer.wrap(original.body()))
                    .toString();
            return text.indexOf('\0') < 0 ? Optional.of(text) : Optional.empty();
        } catch (CharacterCodingException e) {
            return Optional.empty();
        }
    }

    private Charset charset() {
        try {
            Charset declared =
                    MimeType.valueOf(original.properties().getContentType()).getCharset();
            return declared == null ? StandardCharsets.UTF_8 : declared;
        } catch (IllegalArgumentException absentOrMalformed) {
            return StandardCharsets.UTF_8;
        }
    }

    /** The start of the body: of its text, or else of its bytes in hexadecimal. A cut ends in three dots. */
    public String preview(int characters) {
        byte[] body = original.body();
        String text = text().orElseGet(
                        () -> HexFormat.ofDelimiter(" ").formatHex(body, 0, Math.min(body.length, characters)));
        if (text.length() <= characters) {
            return text;
        }
        return text.substring(0, characters - (Character.isLowSurrogate(text.charAt(characters)) ? 1 : 0)) + "...";
    }

    /** The headers, as values that JSON has, without the broker's count of how often the letter has been read. */
    public Map<String, @Nullable Object> headers() {
        Map<String, @Nullable Object> headers = plain(original.headers());
        headers.remove(KeptMessage.DELIVERY_COUNT);
        return headers;
    }

    /** All but the body, as values that JSON has. What the message lacks is left out. */
    public Map<String, Object> describe() {
        BasicProperties properties = original.properties();
        Map<String, Object> fields = new LinkedHashMap<>();
        BiConsumer<String, @Nullable Object> put = (name, value) -> fields.compute(name, (same, none) -> value);
        put.accept("id", properties.getMessageId());
        failure().ifPresent(failure -> {
            put.accept("cause", failure.cause());
            put.accept("route", failure.route());
            put.accept("queue", failure.queue());
            put.accept("attempts", failure.attempts());
            put.accept("failedAt", failure.at().toString());
        });
        put.accept("exchange", original.exchange());
        put.accept("routingKey", original.routingKey());
        put.accept("contentType", properties.getContentType());
        put.accept("contentEncoding", properties.getContentEncoding());
        put.accept("correlationId", properties.getCorrelationId());
        put.accept("replyTo", properties.getReplyTo());
        put.accept("type", properties.getType());
        put.accept("headers", headers());
        put.accept("bytes", original.body().length);
        return fields;
    }

    /** As {@link #describe()}, with the whole body as {@code body} if it is text and else as {@code bodyBase64}. */
    public Map<String, Object> describeWhole() {
        Map<String, Object> fields = describe();
        text().ifPresentOrElse(
                        text -> fields.put("body", text),
                        () -> fields.put("bodyBase64", Base64.getEncoder().encodeToString(original.body())));
        return fields;
    }

    private static Map<String, @Nullable Object> plain(Map<?, ?> table) {
        Map<String, @Nullable Object> plain = new TreeMap<>();
        table.forEach((name, value) -> plain.put(String.valueOf(name), plainValue(value)));
        return plain;
    }

    private static @Nullable Object plainValue(@Nullable Object value) {
        if (value instanceof Map<?, ?> table) {
            return plain(table);
        }
        if (value instanceof List<?> list) {
            return list.stream().map(Letter::plainValue).toList();
        }
        if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        }
        if (value instanceof Date time) {
            return time.toInstant().toString();
        }
        boolean inJson =
                value instanceof Boolean || (value instanceof Number number && Double.isFinite(number.doubleValue()));
        return value == null || inJson ? value : value.toString();
    }
}
