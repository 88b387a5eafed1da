package dev.warren.embedded;

import java.lang.reflect.Method;
import java.util.Set;
import org.apache.qpid.server.model.Broker;
import org.apache.qpid.server.model.Protocol;
import org.apache.qpid.server.model.Transport;
import org.apache.qpid.server.model.port.AmqpPort;
import org.apache.qpid.server.protocol.ErrorCodes;
import org.apache.qpid.server.protocol.v0_8.AMQChannel;
import org.apache.qpid.server.protocol.v0_8.AMQPConnection_0_8Impl;
import org.apache.qpid.server.protocol.v0_8.AMQShortString;
import org.apache.qpid.server.transport.AggregateTicker;
import org.apache.qpid.server.transport.ServerNetworkConnection;
import org.apache.qpid.server.virtualhost.QueueManagingVirtualHost;

/** A connection that opens {@link RabbitChannel}s, and turns a client away in RabbitMQ's words. */
final class RabbitConnection extends AMQPConnection_0_8Impl {

    private static final int EXCHANGE_CLASS = 40;
    private static final Set<Integer> EXCHANGE_BIND_AND_UNBIND = Set.of(30, 40);

    RabbitConnection(
            Broker<?> broker,
            ServerNetworkConnection network,
            AmqpPort<?> port,
            Transport transport,
            long id,
            AggregateTicker ticker) {
        super(broker, network, port, transport, Protocol.AMQP_0_9_1, id, ticker);
    }

    @Override
    public void receiveConnectionOpen(AMQShortString virtualHost, AMQShortString capabilities, boolean insist) {
        if ("/".equals(AMQShortString.toString(virtualHost))) {
            super.receiveConnectionOpen(virtualHost, capabilities, insist);
        } else {
            sendConnectionClose(ErrorCodes.NOT_ALLOWED, "NOT_ALLOWED - vhost " + virtualHost + " not found", 0);
        }
    }

    @Override
    public void sendConnectionClose(int code, String text, int channel) {
        if ("Authentication failed".equals(text)) {
            super.sendConnectionClose(ErrorCodes.ACCESS_REFUSED, "ACCESS_REFUSED - Login was refused", channel);
        } else {
            super.sendConnectionClose(code, text, channel);
        }
    }

    /** Qpid cannot decode these two methods and is about to hang up, so this is the moment to say why. */
    @Override
    public void setCurrentMethod(int classId, int methodId) {
        super.setCurrentMethod(classId, methodId);
        if (classId == EXCHANGE_CLASS && EXCHANGE_BIND_AND_UNBIND.contains(methodId)) {
            Refusal refusal = Refusal.needsRabbit("Binding an exchange to an exchange");
            sendConnectionClose(ErrorCodes.NOT_IMPLEMENTED, refusal.text(), 0);
        }
    }

    @Override
    public void receiveChannelOpen(int id) {
        if (isOpeningInProgress()
                || getChannel(id) != null
                || channelAwaitingClosure(id)
                || id > getSessionCountLimit()) {
            // Qpid has an error for each of these.
            super.receiveChannelOpen(id);
            return;
        }
        RabbitChannel channel = new RabbitChannel(this, id, (QueueManagingVirtualHost<?>) getAddressSpace());
        channel.create();
        try {
            Method add = AMQPConnection_0_8Impl.class.getDeclaredMethod("addChannel", AMQChannel.class);
            add.setAccessible(true);
            add.invoke(this, channel);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This version of Qpid adds channels in another way", e);
        }
        writeFrame(getMethodRegistry().createChannelOpenOkBody().generateFrame(id));
    }

    /** Otherwise Qpid unpacks gzip bodies on delivery. With the threshold below, it packs none either. */
    @Override
    public boolean isCompressionSupported() {
        return true;
    }

    @Override
    public int getMessageCompressionThreshold() {
        return Integer.MAX_VALUE;
    }
}
