package dev.warren.amqp;

import dev.warren.amqp.BrokerException.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The books of one confirm channel: what waits, what is unconfirmed, and whom each answer of the broker concerns. It
 * does no I/O and is not thread-safe. Each publish is returned as ended exactly once, with its failure if it has one.
 *
 * <p>A channel error takes the confirms of all that is in flight with it, and sending those again would duplicate
 * them. So a publish of a sort that this channel has not yet seen accepted travels alone.
 */
final class Outbox {
    /** Bodies up to this size are taken to be below any broker's limit. */
    private static final int SMALL_BYTES = 16 * 1024;

    private final Predicate<Publish> mayReroute;
    private final Queue<Publish> waiting = new ArrayDeque<>();
    private final Queue<Publish> again = new PriorityQueue<>(Comparator.comparingLong(publish -> publish.order));
    private final Map<Long, Publish> unconfirmed = new LinkedHashMap<>();
    private final Set<String> acceptedExchanges = new HashSet<>();
    private final Set<String> acceptedUsers = new HashSet<>();
    private int acceptedSize = SMALL_BYTES;
    private boolean alone;
    private long sequence;
    private long order;

    /** @param mayReroute whether a message that found no route should be tried once more */
    Outbox(Predicate<Publish> mayReroute) {
        this.mayReroute = mayReroute;
    }

    void add(Publish publish) {
        publish.order = order++;
        waiting.add(publish);
    }

    /** The publish that may be written now, or null. */
    @Nullable
    Publish peek() {
        Publish next = again.isEmpty() ? waiting.peek() : again.peek();
        return next == null || unconfirmed.isEmpty() || !(alone || isRisky(next)) ? next : null;
    }

    /** Counts what {@link #peek()} gave as written. */
    void written() {
        Publish next = again.isEmpty() ? waiting.remove() : again.remove();
        alone = isRisky(next);
        unconfirmed.put(++sequence, next);
    }

    private boolean isRisky(Publish publish) {
        String user = publish.message.properties().getUserId();
        return publish.suspect
                || publish.size() > acceptedSize
                || !acceptedExchanges.contains(publish.message.exchange())
                || (user != null && !acceptedUsers.contains(user));
    }

    /** The broker acked or nacked a sequence number, or all up to it. */
    List<Publish> confirmed(long upTo, boolean multiple, boolean stored) {
        List<Publish> ended = new ArrayList<>();
        if (multiple) {
            Iterator<Map.Entry<Long, Publish>> oldest = unconfirmed.entrySet().iterator();
            while (oldest.hasNext()) {
                Map.Entry<Long, Publish> entry = oldest.next();
                if (entry.getKey() > upTo) {
                    break;
                }
                answered(entry.getValue(), stored, ended);
                oldest.remove();
            }
        } else {
            Publish publish = unconfirmed.remove(upTo);
            if (publish != null) {
                answered(publish, stored, ended);
            }
        }
        return ended;
    }

    private void answered(Publish publish, boolean stored, List<Publish> ended) {
        Message message = publish.message;
        acceptedExchanges.add(message.exchange());
        acceptedSize = Math.max(acceptedSize, publish.size());
        if (message.properties().getUserId() != null) {
            acceptedUsers.add(message.properties().getUserId());
        }
        if (!stored && publish.failure == null) {
            publish.failure = new BrokerException(
                    Kind.REJECTED,
                    "The broker rejected the message for " + message.destination()
                            + ": a queue is full or unavailable.");
        }
        endOrReroute(publish, ended);
    }

    private void endOrReroute(Publish publish, List<Publish> ended) {
        BrokerException failure = publish.failure;
        if (failure != null && failure.kind() == Kind.UNROUTABLE && !publish.rerouted && mayReroute.test(publish)) {
            publish.rerouted = true;
            publish.failure = null;
            again.add(publish);
        } else {
            ended.add(publish);
        }
    }

    /** The broker returned a message. A return has no sequence number, so it is matched by its content. */
    void returned(Message back) {
        Publish match = null;
        for (Publish publish : unconfirmed.values()) {
            if (publish.mandatory && publish.failure == null && isAlike(publish.message, back)) {
                if (headerText(publish.message).equals(headerText(back))) {
                    match = publish;
                    break;
                }
                // The broker may have added or removed a header.
                match = match == null ? publish : match;
            }
        }
        if (match != null) {
            String why = back.exchange().isEmpty() ? "it does not exist" : "no binding matches";
            match.failure =
                    new BrokerException(Kind.UNROUTABLE, "Cannot publish to " + back.destination() + ": " + why + ".");
        }
    }

    private static boolean isAlike(Message sent, Message back) {
        return Objects.equals(
                        sent.properties().getMessageId(), back.properties().getMessageId())
                && sent.routingKey().equals(back.routingKey())
                && sent.exchange().equals(back.exchange())
                && Arrays.equals(sent.body(), back.body());
    }

    private static String headerText(Message message) {
        Map<String, String> text = new TreeMap<>();
        message.headers()
                .forEach((name, value) ->
                        text.put(name, value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value)));
        return text.toString();
    }

    /**
     * The channel is gone, and the next one counts from one. What was in flight is sent again, unless it is to blame.
     *
     * @param blame explains the broker's refusal of a message, or is null if the connection broke
     */
    List<Publish> channelClosed(@Nullable Function<Message, BrokerException> blame) {
        List<Publish> ended = new ArrayList<>();
        for (Publish publish : unconfirmed.values()) {
            if (blame != null && unconfirmed.size() == 1) {
                publish.failure = blame.apply(publish.message);
                endOrReroute(publish, ended);
            } else {
                publish.suspect |= blame != null;
                publish.failure = null;
                again.add(publish);
            }
        }
        unconfirmed.clear();
        acceptedExchanges.clear();
        acceptedUsers.clear();
        acceptedSize = SMALL_BYTES;
        sequence = 0;
        return ended;
    }

    /** Ends the publishes that are not worth waiting for. A late confirm of one of them is ignored. */
    List<Publish> abandon(Predicate<Publish> which, Function<Message, BrokerException> why) {
        List<Publish> ended = new ArrayList<>();
        for (Collection<Publish> publishes : List.of(unconfirmed.values(), again, waiting)) {
            publishes.stream().filter(which).forEach(publish -> {
                publish.failure = why.apply(publish.message);
                ended.add(publish);
            });
        }
        if (!ended.isEmpty()) {
            Set<Publish> gone = new HashSet<>(ended);
            List.of(unconfirmed.values(), again, waiting).forEach(publishes -> publishes.removeIf(gone::contains));
        }
        return ended;
    }

    boolean isEmpty() {
        return unconfirmed.isEmpty() && again.isEmpty() && waiting.isEmpty();
    }
}
