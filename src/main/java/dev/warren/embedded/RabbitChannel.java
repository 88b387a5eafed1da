package dev.warren.embedded;

import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.qpid.server.bytebuffer.QpidByteBuffer;
import org.apache.qpid.server.model.Queue;
import org.apache.qpid.server.protocol.v0_8.AMQChannel;
import org.apache.qpid.server.protocol.v0_8.AMQShortString;
import org.apache.qpid.server.protocol.v0_8.FieldTable;
import org.apache.qpid.server.protocol.v0_8.ProtocolOutputConverter;
import org.apache.qpid.server.protocol.v0_8.transport.AMQMethodBody;
import org.apache.qpid.server.protocol.v0_8.transport.BasicContentHeaderProperties;
import org.apache.qpid.server.protocol.v0_8.transport.ConfirmSelectOkBody;
import org.apache.qpid.server.protocol.v0_8.transport.MessagePublishInfo;
import org.apache.qpid.server.protocol.v0_8.transport.MethodRegistry;
import org.apache.qpid.server.txn.ServerTransaction;
import org.apache.qpid.server.virtualhost.QueueManagingVirtualHost;
import org.jspecify.annotations.Nullable;

/**
 * Takes each AMQP method away from Qpid's channel, hands it to the class that knows RabbitMQ's rules for it, and writes
 * the answer or the {@link Refusal}. It and all that it owns run on the connection's I/O thread. Qpid passes null for an
 * empty name or table.
 */
final class RabbitChannel extends AMQChannel {

    private final RabbitConnection connection;
    private final Batch batch;
    private final Queues queues;
    private final Exchanges exchanges;
    private final Deliveries deliveries;
    private final Publishes publishes;

    RabbitChannel(RabbitConnection connection, int id, QueueManagingVirtualHost<?> host) {
        super(connection, id, host.getMessageStore());
        this.connection = connection;
        batch = new Batch(host, this::commitAfterThisRead);
        queues = new Queues(host, this);
        exchanges = new Exchanges(host);
        deliveries = new Deliveries(this, queues, batch);
        publishes = new Publishes(this, host, batch, deliveries::replyQueue);
    }

    @Override
    public void receiveExchangeDeclare(
            @Nullable AMQShortString name,
            @Nullable AMQShortString type,
            boolean passive,
            boolean durable,
            boolean autoDelete,
            boolean internal,
            boolean nowait,
            @Nullable FieldTable arguments) {
        answer(nowait, () -> {
            if (!passive) {
                exchanges.declare(text(name), text(type), durable, autoDelete, internal, map(arguments));
            } else if (name != null) {
                exchanges.require(text(name));
            }
            return methods().createExchangeDeclareOkBody();
        });
    }

    @Override
    public void receiveExchangeDelete(@Nullable AMQShortString name, boolean ifUnused, boolean nowait) {
        answer(nowait, () -> {
            exchanges.delete(text(name), ifUnused);
            return methods().createExchangeDeleteOkBody();
        });
    }

    @Override
    public void receiveQueueDeclare(
            @Nullable AMQShortString name,
            boolean passive,
            boolean durable,
            boolean exclusive,
            boolean autoDelete,
            boolean nowait,
            @Nullable FieldTable arguments) {
        answer(nowait, () -> {
            Queue<?> queue = passive
                    ? queues.require(text(name))
                    : queues.declare(
                            text(name),
                            exclusive,
                            QueueRules.asked(text(name), durable, exclusive, autoDelete, map(arguments)));
            return methods()
                    .createQueueDeclareOkBody(
                            AMQShortString.valueOf(queue.getName()),
                            queue.getAvailableMessages(),
                            queue.getConsumerCount());
        });
    }

    @Override
    public void receiveQueueBind(
            @Nullable AMQShortString queue,
            @Nullable AMQShortString exchange,
            @Nullable AMQShortString key,
            boolean nowait,
            @Nullable FieldTable arguments) {
        answer(nowait, () -> {
            exchanges.bind(text(exchange), text(key), map(arguments), queues.require(text(queue)));
            return methods().createQueueBindOkBody();
        });
    }

    @Override
    public void receiveQueueUnbind(
            @Nullable AMQShortString queue,
            @Nullable AMQShortString exchange,
            @Nullable AMQShortString key,
            @Nullable FieldTable arguments) {
        answer(false, () -> {
            queues.find(text(queue))
                    .ifPresent(found -> exchanges.unbind(text(exchange), text(key), map(arguments), found));
            return methods().createQueueUnbindOkBody();
        });
    }

    @Override
    public void receiveQueuePurge(@Nullable AMQShortString queue, boolean nowait) {
        answer(nowait, () -> methods().createQueuePurgeOkBody(queues.purge(text(queue))));
    }

    @Override
    public void receiveQueueDelete(@Nullable AMQShortString queue, boolean ifUnused, boolean ifEmpty, boolean nowait) {
        answer(nowait, () -> methods().createQueueDeleteOkBody(queues.delete(text(queue), ifUnused, ifEmpty)));
    }

    @Override
    public void receiveConfirmSelect(boolean nowait) {
        answer(nowait, () -> {
            publishes.confirm();
            return ConfirmSelectOkBody.INSTANCE;
        });
    }

    @Override
    public void receiveBasicPublish(
            @Nullable AMQShortString exchange, @Nullable AMQShortString key, boolean mandatory, boolean immediate) {
        attempt(() -> publishes.begin(new MessagePublishInfo(exchange, immediate, mandatory, key)));
    }

    @Override
    public void receiveMessageHeader(BasicContentHeaderProperties properties, long bodySize) {
        attempt(() -> publishes.header(properties, bodySize));
    }

    @Override
    public void receiveMessageContent(QpidByteBuffer data) {
        attempt(() -> publishes.content(data));
    }

    @Override
    public void receiveBasicQos(long prefetchSize, int prefetchCount, boolean global) {
        answer(false, () -> {
            if (global) {
                throw Refusal.needsRabbit("A prefetch for the whole channel");
            }
            deliveries.prefetch(prefetchCount);
            return methods().createBasicQosOkBody();
        });
    }

    @Override
    public void receiveBasicConsume(
            @Nullable AMQShortString queue,
            @Nullable AMQShortString tag,
            boolean noLocal,
            boolean noAck,
            boolean exclusive,
            boolean nowait,
            @Nullable FieldTable arguments) {
        AMQShortString given = tag == null ? AMQShortString.valueOf("amq.ctag-" + UUID.randomUUID()) : tag;
        answer(nowait, () -> {
            deliveries.consume(text(queue), given, noAck, exclusive, map(arguments));
            return methods().createBasicConsumeOkBody(given);
        });
    }

    @Override
    public void receiveBasicCancel(AMQShortString tag, boolean nowait) {
        answer(nowait, () -> {
            deliveries.cancel(tag);
            return methods().createBasicCancelOkBody(tag);
        });
    }

    @Override
    public void receiveBasicGet(@Nullable AMQShortString queue, boolean noAck) {
        attempt(() -> {
            batch.commit();
            if (!deliveries.get(text(queue), noAck)) {
                write(methods().createBasicGetEmptyBody(null));
            }
        });
    }

    @Override
    public void receiveBasicAck(long tag, boolean multiple) {
        attempt(() -> deliveries.ack(tag, multiple));
    }

    @Override
    public void receiveBasicNack(long tag, boolean multiple, boolean requeue) {
        attempt(() -> deliveries.reject(tag, multiple, requeue));
    }

    @Override
    public void receiveBasicReject(long tag, boolean requeue) {
        receiveBasicNack(tag, false, requeue);
    }

    @Override
    public void receiveBasicRecover(boolean requeue, boolean sync) {
        answer(!sync, () -> {
            deliveries.reject(0, true, true);
            return methods().createBasicRecoverSyncOkBody();
        });
    }

    @Override
    public void receiveTxSelect() {
        refuse(Refusal.needsRabbit("A transaction"));
    }

    @Override
    public void transportStateChanged() {
        deliveries.transportStateChanged();
        super.transportStateChanged();
    }

    @Override
    public void close(int cause, @Nullable String message) {
        try {
            publishes.abandon();
            deliveries.close();
            batch.commit();
        } finally {
            super.close(cause, message);
        }
    }

    void write(AMQMethodBody method) {
        connection.writeFrame(method.generateFrame(getChannelId()));
    }

    ProtocolOutputConverter output() {
        return connection.getProtocolOutputConverter();
    }

    private MethodRegistry methods() {
        return connection.getMethodRegistry();
    }

    private void answer(boolean nowait, Supplier<AMQMethodBody> work) {
        attempt(() -> {
            batch.commit();
            AMQMethodBody answer = work.get();
            if (!nowait) {
                write(answer);
            }
        });
    }

    private void attempt(Runnable work) {
        try {
            work.run();
        } catch (Refusal refusal) {
            refuse(refusal);
        }
    }

    private void refuse(Refusal refusal) {
        batch.commit();
        connection.closeChannelAndWriteFrame(this, refusal.code(), refusal.text());
    }

    /** Qpid completes what is recorded here once it has decoded all that one read from the socket brought. */
    private void commitAfterThisRead() {
        recordFuture(CompletableFuture.completedFuture(null), new ServerTransaction.Action() {
            @Override
            public void postCommit() {
                batch.commit();
            }

            @Override
            public void onRollback() {
                // The future has already succeeded.
            }
        });
    }

    private static String text(@Nullable AMQShortString name) {
        return Objects.toString(name, "");
    }

    private static Map<String, Object> map(@Nullable FieldTable table) {
        return FieldTable.convertToMap(table);
    }
}
