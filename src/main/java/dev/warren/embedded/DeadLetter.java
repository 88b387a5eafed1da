package dev.warren.embedded;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.qpid.server.message.MessageReference;
import org.apache.qpid.server.model.Queue;
import org.apache.qpid.server.protocol.v0_8.AMQMessage;
import org.apache.qpid.server.protocol.v0_8.AMQShortString;
import org.apache.qpid.server.protocol.v0_8.FieldTable;
import org.apache.qpid.server.protocol.v0_8.transport.BasicContentHeaderProperties;
import org.apache.qpid.server.protocol.v0_8.transport.MessagePublishInfo;
import org.apache.qpid.server.queue.QueueEntry;
import org.apache.qpid.server.virtualhost.QueueManagingVirtualHost;

/** Moves a rejected, expired or overflowing message to its queue's dead-letter exchange, or drops it if there is none. */
final class DeadLetter {

    private static final String DEATHS = "x-death";

    private DeadLetter() {}

    /** The caller has acquired the entry. */
    static void send(QueueEntry entry, String reason, Batch batch) {
        Queue<?> queue = entry.getQueue();
        QueueRules rules = QueueRules.of(queue);
        if (rules.deadLetterExchange().isPresent() && !queue.isDeleted()) {
            AMQMessage original = (AMQMessage) entry.getMessage();
            List<FieldTable> deaths = deaths(original, queue.getName(), reason);
            BasicContentHeaderProperties properties = Messages.withHeaders(original, headers(original, deaths));
            properties.setExpiration(0);
            MessagePublishInfo address = new MessagePublishInfo(
                    AMQShortString.valueOf(rules.deadLetterExchange().get()),
                    false,
                    false,
                    AMQShortString.valueOf(rules.deadLetterKey().orElse(original.getInitialRoutingAddress())));
            QueueManagingVirtualHost<?> host = queue.getVirtualHost();
            AMQMessage letter = Messages.copy(original, address, properties, host.getMessageStore()::addMessage);
            MessageReference<AMQMessage> reference = letter.newReference();
            new Exchanges(host)
                    .route(letter).stream()
                            .filter(target -> !isCycle(deaths, target))
                            .forEach(target -> batch.add(target, letter));
            reference.release();
        }
        batch.remove(entry);
    }

    /** A message that comes round again with no consumer having rejected it would circle for ever. */
    private static boolean isCycle(List<FieldTable> deaths, Queue<?> target) {
        return deaths.stream().noneMatch(death -> "rejected".equals(death.get("reason")))
                && deaths.stream().anyMatch(death -> target.getName().equals(death.get("queue")));
    }

    /** The latest first, with one entry for each queue and reason. */
    private static List<FieldTable> deaths(AMQMessage message, String queue, String reason) {
        BasicContentHeaderProperties properties = message.getContentHeaderBody().getProperties();
        List<FieldTable> deaths = new ArrayList<>();
        long count = 1;
        for (Object item : properties.getHeader(DEATHS) instanceof Collection<?> earlier ? earlier : List.of()) {
            if (item instanceof FieldTable death) {
                if (!queue.equals(death.get("queue")) || !reason.equals(death.get("reason"))) {
                    deaths.add(death);
                } else if (death.get("count") instanceof Long before) {
                    count += before;
                }
            }
        }
        Map<String, Object> latest = new HashMap<>(Map.of(
                "queue",
                queue,
                "reason",
                reason,
                "count",
                count,
                "exchange",
                Objects.toString(message.getTo(), ""),
                "routing-keys",
                List.of(message.getInitialRoutingAddress()),
                // Qpid writes a date's milliseconds where AMQP has seconds.
                "time",
                Date.from(Instant.ofEpochMilli(Instant.now().getEpochSecond()))));
        if (properties.hasExpiration()) {
            latest.put("original-expiration", String.valueOf(properties.getExpiration()));
        }
        deaths.add(0, FieldTable.convertToFieldTable(latest));
        return deaths;
    }

    private static Map<String, Object> headers(AMQMessage message, List<FieldTable> deaths) {
        Map<String, Object> headers = new HashMap<>(Map.of(DEATHS, deaths));
        for (String field : List.of("queue", "reason", "exchange")) {
            Object value = Objects.toString(deaths.get(0).get(field), "");
            headers.put("x-last-death-" + field, value);
            if (!message.getMessageHeader().containsHeader("x-first-death-" + field)) {
                headers.put("x-first-death-" + field, value);
            }
        }
        return headers;
    }
}
