package dev.warren.embedded;

import org.apache.qpid.server.model.Broker;
import org.apache.qpid.server.model.Transport;
import org.apache.qpid.server.model.port.AmqpPort;
import org.apache.qpid.server.plugin.ConditionallyAvailable;
import org.apache.qpid.server.protocol.v0_8.ProtocolEngineCreator_0_9_1;
import org.apache.qpid.server.transport.AggregateTicker;
import org.apache.qpid.server.transport.ProtocolEngine;
import org.apache.qpid.server.transport.ServerNetworkConnection;

/** Qpid's plugin for AMQP 0-9-1, with Warren's connections. It does nothing to a Qpid that Warren did not start. */
public final class RabbitProtocol extends ProtocolEngineCreator_0_9_1 implements ConditionallyAvailable {

    private static final String STOCK_DISABLED = "qpid.plugin.disabled:protocolenginecreator.AMQP_0_9_1";

    static void replaceStockPlugin() {
        System.setProperty(STOCK_DISABLED, "true");
    }

    @Override
    public boolean isAvailable() {
        return Boolean.getBoolean(STOCK_DISABLED);
    }

    @Override
    public String getType() {
        return "WARREN";
    }

    @Override
    public ProtocolEngine newProtocolEngine(
            Broker<?> broker,
            ServerNetworkConnection network,
            AmqpPort<?> port,
            Transport transport,
            long id,
            AggregateTicker ticker) {
        RabbitConnection connection = new RabbitConnection(broker, network, port, transport, id, ticker);
        connection.create();
        return connection;
    }
}
