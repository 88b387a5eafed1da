package dev.warren.embedded;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.qpid.server.bytebuffer.QpidByteBuffer;
import org.apache.qpid.server.message.MessageReference;
import org.apache.qpid.server.model.Queue;
import org.apache.qpid.server.protocol.ErrorCodes;
import org.apache.qpid.server.protocol.v0_8.AMQMessage;
import org.apache.qpid.server.protocol.v0_8.AMQShortString;
import org.apache.qpid.server.protocol.v0_8.IncomingMessage;
import org.apache.qpid.server.protocol.v0_8.MessageMetaData;
import org.apache.qpid.server.protocol.v0_8.transport.AMQMethodBody;
import org.apache.qpid.server.protocol.v0_8.transport.BasicAckBody;
import org.apache.qpid.server.protocol.v0_8.transport.BasicContentHeaderProperties;
import org.apache.qpid.server.protocol.v0_8.transport.BasicNackBody;
import org.apache.qpid.server.protocol.v0_8.transport.ContentBody;
import org.apache.qpid.server.protocol.v0_8.transport.ContentHeaderBody;
import org.apache.qpid.server.protocol.v0_8.transport.MessagePublishInfo;
import org.apache.qpid.server.store.MessageHandle;
import org.apache.qpid.server.virtualhost.QueueManagingVirtualHost;
import org.jspecify.annotations.Nullable;

/** Assembles one channel's publishes from their frames, routes them, and returns and confirms them once stored. */
final class Publishes {

    private static final long MAX_BODY_BYTES = 16L * 1024 * 1024;
    private static final long MAX_EXPIRATION = Duration.ofDays(3650).toMillis();

    private final RabbitChannel channel;
    private final QueueManagingVirtualHost<?> host;
    private final Exchanges exchanges;
    private final Batch batch;
    private final Supplier<Optional<String>> replyQueue;
    private boolean confirming;
    private long published;
    private @Nullable IncomingMessage incoming;

    Publishes(
            RabbitChannel channel,
            QueueManagingVirtualHost<?> host,
            Batch batch,
            Supplier<Optional<String>> replyQueue) {
        this.channel = channel;
        this.host = host;
        this.batch = batch;
        this.replyQueue = replyQueue;
        exchanges = new Exchanges(host);
    }

    void confirm() {
        confirming = true;
    }

    void begin(MessagePublishInfo address) {
        if (address.getExchange() != null) {
            exchanges.require(address.getExchange().toString());
        }
        abandon();
        incoming = new IncomingMessage(address);
    }

    void header(BasicContentHeaderProperties properties, long bodySize) {
        IncomingMessage message = expected(false);
        message.setContentHeaderBody(new ContentHeaderBody(properties, bodySize));
        requireAcceptable(properties, bodySize);
        if (Deliveries.DIRECT_REPLY_TO.equals(properties.getReplyToAsString())) {
            properties.setReplyTo(
                    replyQueue.get().orElseThrow(() -> Refusal.precondition("fast reply consumer does not exist")));
        }
        routeIfComplete(message);
    }

    void content(QpidByteBuffer data) {
        IncomingMessage message = expected(true);
        if (message.addContentBodyFrame(new ContentBody(data)) > message.getSize()) {
            throw Refusal.precondition("the body is longer than its header says");
        }
        routeIfComplete(message);
    }

    /** Frees a message that is still incomplete. */
    void abandon() {
        IncomingMessage message = incoming;
        incoming = null;
        if (message != null && message.getContentHeader() != null) {
            message.getContentHeader().dispose();
            chunks(message).forEach(ContentBody::dispose);
        }
    }

    private IncomingMessage expected(boolean withHeader) {
        if (incoming == null || withHeader != (incoming.getContentHeader() != null)) {
            throw Refusal.precondition("a content frame is out of order");
        }
        return incoming;
    }

    private static void requireAcceptable(BasicContentHeaderProperties properties, long bodySize) {
        if (bodySize > MAX_BODY_BYTES) {
            throw Refusal.precondition(
                    "message size " + bodySize + " is larger than configured max size " + MAX_BODY_BYTES);
        }
        if (properties.getExpiration() < 0 || properties.getExpiration() > MAX_EXPIRATION) {
            throw Refusal.precondition("invalid expiration '" + properties.getExpiration() + "'");
        }
        String user = properties.getUserIdAsString();
        if (user != null && !user.equals("guest")) {
            throw Refusal.precondition("user_id property set to '" + user + "' but authenticated user was 'guest'");
        }
        // Qpid would accept such a message, and delete it later as malformed.
        if (!properties.checkValid()) {
            throw Refusal.needsRabbit("This encoding of headers");
        }
        if (properties.containsHeader("CC") || properties.containsHeader("BCC")) {
            throw Refusal.needsRabbit("Routing by the header CC or BCC");
        }
    }

    private void routeIfComplete(IncomingMessage frames) {
        if (!frames.allContentReceived()) {
            return;
        }
        incoming = null;
        MessageHandle<MessageMetaData> handle = host.getMessageStore()
                .addMessage(new MessageMetaData(frames.getMessagePublishInfo(), frames.getContentHeader()));
        chunks(frames).forEach(chunk -> {
            handle.addContent(chunk.getPayload());
            chunk.dispose();
        });
        route(Expiry.hiddenFromQpid(handle.allContentAdded()));
    }

    private void route(AMQMessage message) {
        MessageReference<AMQMessage> reference = message.newReference();
        List<Queue<?>> queues = exchanges.route(message);
        boolean accepted = true;
        for (Queue<?> queue : queues) {
            accepted &= batch.add(queue, message);
        }
        if (queues.isEmpty() && message.isMandatory()) {
            batch.then(() -> channel.output()
                    .writeReturn(
                            message.getMessagePublishInfo(),
                            message.getContentHeaderBody(),
                            message,
                            channel.getChannelId(),
                            ErrorCodes.NO_ROUTE,
                            AMQShortString.valueOf("NO_ROUTE")));
        }
        if (confirming) {
            published++;
            AMQMethodBody confirm =
                    accepted ? new BasicAckBody(published, false) : new BasicNackBody(published, false, false);
            batch.then(() -> channel.write(confirm));
        }
        batch.then(reference::release);
        batch.commitIfFull();
    }

    private static Stream<ContentBody> chunks(IncomingMessage message) {
        return IntStream.range(0, message.getBodyCount()).mapToObj(message::getContentChunk);
    }
}
