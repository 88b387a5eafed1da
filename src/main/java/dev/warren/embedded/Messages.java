package dev.warren.embedded;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.qpid.server.bytebuffer.QpidByteBuffer;
import org.apache.qpid.server.protocol.v0_8.AMQFrameDecodingException;
import org.apache.qpid.server.protocol.v0_8.AMQMessage;
import org.apache.qpid.server.protocol.v0_8.AMQShortString;
import org.apache.qpid.server.protocol.v0_8.AMQTypedValue;
import org.apache.qpid.server.protocol.v0_8.FieldTable;
import org.apache.qpid.server.protocol.v0_8.MessageMetaData;
import org.apache.qpid.server.protocol.v0_8.transport.BasicContentHeaderProperties;
import org.apache.qpid.server.protocol.v0_8.transport.ContentHeaderBody;
import org.apache.qpid.server.protocol.v0_8.transport.MessagePublishInfo;
import org.apache.qpid.server.store.MessageHandle;

/** Copies of messages, with the broker's own headers added. */
final class Messages {

    private static final int CONTENT_TYPE = 1 << 15;
    private static final int CONTENT_ENCODING = 1 << 14;
    private static final int HEADERS = 1 << 13;

    private Messages() {}

    static AMQMessage copy(
            AMQMessage original,
            MessagePublishInfo address,
            BasicContentHeaderProperties properties,
            Function<MessageMetaData, MessageHandle<MessageMetaData>> store) {
        MessageHandle<MessageMetaData> handle =
                store.apply(new MessageMetaData(address, new ContentHeaderBody(properties, original.getSize())));
        try (QpidByteBuffer body = original.getContent()) {
            handle.addContent(body);
        }
        return Expiry.hiddenFromQpid(handle.allContentAdded());
    }

    /** Splices the encoded properties, since Qpid's decoding would change the types and bytes of other headers. */
    static BasicContentHeaderProperties withHeaders(AMQMessage message, Map<String, Object> added) {
        BasicContentHeaderProperties properties = message.getContentHeaderBody().getProperties();
        int flags = properties.getPropertyFlags();
        byte[] encoded = new byte[properties.getPropertyListSize()];
        QpidByteBuffer in = QpidByteBuffer.wrap(encoded);
        properties.writePropertyListPayload(in);
        in.flip();
        for (int before = Integer.bitCount(flags & (CONTENT_TYPE | CONTENT_ENCODING)); before > 0; before--) {
            AMQShortString.readAMQShortString(in);
        }
        int tableStart = in.position();
        int tableEnd = (flags & HEADERS) == 0 ? tableStart : tableStart + Integer.BYTES + in.getInt();

        ByteArrayOutputStream table = new ByteArrayOutputStream();
        while (in.position() < tableEnd) {
            int start = in.position();
            String name = Objects.toString(AMQShortString.readAMQShortString(in), "");
            AMQTypedValue.readFromBuffer(in);
            if (!added.containsKey(name)) {
                table.write(encoded, start, in.position() - start);
            }
        }
        table.writeBytes(FieldTable.convertToFieldTable(added).getDataAsBytes());

        ByteBuffer out = ByteBuffer.allocate(tableStart + Integer.BYTES + table.size() + encoded.length - tableEnd)
                .put(encoded, 0, tableStart)
                .putInt(table.size())
                .put(table.toByteArray())
                .put(encoded, tableEnd, encoded.length - tableEnd)
                .flip();
        try {
            return new BasicContentHeaderProperties(QpidByteBuffer.wrap(out), flags | HEADERS, out.limit());
        } catch (AMQFrameDecodingException e) {
            throw new IllegalStateException("These properties were decoded once before", e);
        }
    }
}
