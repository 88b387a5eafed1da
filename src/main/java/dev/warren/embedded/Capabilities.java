package dev.warren.embedded;

import java.util.Map;
import org.apache.qpid.server.plugin.ConnectionPropertyEnricher;
import org.apache.qpid.server.protocol.v0_8.FieldTable;
import org.apache.qpid.server.transport.AMQPConnection;

/** Tells clients which of RabbitMQ's extensions work here. Some, such as pika, use none that is not announced. */
public final class Capabilities implements ConnectionPropertyEnricher {

    @Override
    public String getType() {
        return "WARREN";
    }

    @Override
    public Map<String, Object> addConnectionProperties(AMQPConnection<?> connection, Map<String, Object> existing) {
        Map<String, Object> capabilities = Map.of(
                "publisher_confirms", true,
                "basic.nack", true,
                "consumer_cancel_notify", true,
                "consumer_priorities", true,
                "per_consumer_qos", true,
                "direct_reply_to", true,
                "authentication_failure_close", true);
        return Map.of(
                "product", "Warren embedded broker", "capabilities", FieldTable.convertToFieldTable(capabilities));
    }
}
