package dev.warren.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Carries a message id or a correlation id that is not UTF-8 through the RabbitMQ client, which reads both as text. It
 * would give two such ids the same text, and answer a call under an id that the caller does not know. So inside Warren
 * such an id is spelt in hex, and on the wire it is its bytes again.
 */
final class BinaryIds {
    private static final String MARK = "warren-hex:";
    private static final Pattern SPELT = Pattern.compile(MARK + "(?:[0-9a-f]{2})+");

    /** Where a content header has its flags, which tell from the highest bit down which properties follow. */
    private static final int FLAGS_AT = 12;

    /** The properties up to the message id, in their order on the wire. */
    private static final List<Kind> PROPERTIES = List.of(
            Kind.TEXT, // content type
            Kind.TEXT, // content encoding
            Kind.TABLE, // headers
            Kind.BYTE, // delivery mode
            Kind.BYTE, // priority
            Kind.ID, // correlation id
            Kind.TEXT, // reply to
            Kind.TEXT, // expiration
            Kind.ID); // message id

    private enum Kind {
        TEXT,
        TABLE,
        BYTE,
        ID
    }

    private BinaryIds() {}

    /** A content header as the client should read it. */
    static byte[] received(byte[] header) {
        return change(header, id -> {
            String text = new String(id, UTF_8);
            boolean isText = !isSpelt(text) && (text.indexOf('\uFFFD') < 0 || Arrays.equals(text.getBytes(UTF_8), id));
            return isText || MARK.length() + 2 * id.length > Wire.SHORT_TEXT_BYTES
                    ? id
                    : (MARK + HexFormat.of().formatHex(id)).getBytes(UTF_8);
        });
    }

    /** A content header as the broker should get it. */
    static byte[] sent(byte[] header) {
        return change(header, id -> {
            String text = new String(id, UTF_8);
            return isSpelt(text) ? HexFormat.of().parseHex(text, MARK.length(), text.length()) : id;
        });
    }

    private static boolean isSpelt(String text) {
        return text.startsWith(MARK) && SPELT.matcher(text).matches();
    }

    /** Gives the same array if no id changes. */
    private static byte[] change(byte[] original, UnaryOperator<byte[]> ofId) {
        byte[] header = original;
        int flags = ByteBuffer.wrap(header).getShort(FLAGS_AT);
        int at = FLAGS_AT + Short.BYTES;
        for (int property = 0; property < PROPERTIES.size(); property++) {
            if ((flags & (0x8000 >> property)) == 0) {
                continue;
            }
            Kind kind = PROPERTIES.get(property);
            if (kind == Kind.ID) {
                header = changeId(header, at, ofId);
            }
            at += switch (kind) {
                case BYTE -> 1;
                case TABLE -> Integer.BYTES + ByteBuffer.wrap(header).getInt(at);
                case TEXT, ID -> 1 + Byte.toUnsignedInt(header[at]);
            };
        }
        return header;
    }

    private static byte[] changeId(byte[] header, int at, UnaryOperator<byte[]> ofId) {
        int end = at + 1 + Byte.toUnsignedInt(header[at]);
        byte[] id = Arrays.copyOfRange(header, at + 1, end);
        byte[] changed = ofId.apply(id);
        return Arrays.equals(id, changed)
                ? header
                : ByteBuffer.allocate(header.length - id.length + changed.length)
                        .put(header, 0, at)
                        .put((byte) changed.length)
                        .put(changed)
                        .put(header, end, header.length - end)
                        .array();
    }
}
