package dev.warren.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import dev.warren.amqp.BrokerException.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

/** Runs an outbox against a model of RabbitMQ, in which confirms, nacks, returns and closes come in any order. */
class OutboxTest {
    private enum Fate {
        STORED,
        NACKED,
        RETURNED,
        CLOSES_CHANNEL
    }

    @Property(seed = "20270102", tries = 1000)
    void eachPublishEndsOnceAndAsTheBrokerTreatedIt(
            @ForAll @Size(max = 400) List<@IntRange(max = 9999) Integer> events) {
        Model model = new Model(true).run(events);

        assertThat(model.ended).containsExactlyInAnyOrderElementsOf(model.published);
        for (Publish publish : model.published) {
            Kind expected = switch (fate(publish)) {
                case STORED -> null;
                case NACKED -> Kind.REJECTED;
                case RETURNED, CLOSES_CHANNEL -> Kind.UNROUTABLE;
            };
            assertThat(publish.failure == null ? null : publish.failure.kind()).isEqualTo(expected);
        }
        assertThat(model.stored.stream().distinct()).containsExactlyElementsOf(model.storable());
    }

    @Property(seed = "20270103", tries = 1000)
    void aMessageThatClosesTheChannelDuplicatesNoOther(
            @ForAll @Size(max = 400) List<@IntRange(max = 9999) Integer> events) {
        Model model = new Model(false).run(events);

        assertThat(model.stored).containsExactlyElementsOf(model.storable());
    }

    private static Fate fate(Publish publish) {
        return Fate.valueOf(publish.message.header("fate"));
    }

    private static final class Model {
        private final Outbox outbox = new Outbox(publish -> false);
        private final boolean reconnects;
        private final List<Publish> published = new ArrayList<>();
        private final List<Publish> ended = new ArrayList<>();
        private final List<Publish> stored = new ArrayList<>();
        private final Queue<Publish> socket = new ArrayDeque<>();
        private final NavigableMap<Long, Boolean> unanswered = new TreeMap<>();
        private long sequence;

        Model(boolean reconnects) {
            this.reconnects = reconnects;
        }

        Model run(List<Integer> events) {
            events.forEach(event -> step(event % 20, event / 20));
            for (int round = 0; !outbox.isEmpty(); round++) {
                assertThat(round).as("rounds until all has ended").isLessThan(10_000);
                write();
                route();
                confirm(0);
            }
            return this;
        }

        List<Publish> storable() {
            return published.stream()
                    .filter(publish -> fate(publish) == Fate.STORED)
                    .toList();
        }

        private void step(int what, int choice) {
            if (what < 6) {
                publish(choice);
            } else if (what < 11) {
                write();
            } else if (what < 16) {
                route();
            } else if (what < 19) {
                confirm(choice);
            } else if (reconnects) {
                reset();
                ended.addAll(outbox.channelClosed(null));
            }
        }

        /** Ids, keys and bodies repeat, as they do in a multicast, so that a return must be told apart by its headers. */
        private void publish(int choice) {
            Fate fate = choice % 8 < 5 ? Fate.STORED : Fate.values()[choice % 8 - 4];
            BasicProperties properties = new BasicProperties.Builder()
                    .messageId("id" + choice % 3)
                    .headers(Map.of("fate", fate.name()))
                    .build();
            String exchange = fate == Fate.CLOSES_CHANNEL ? "missing" : "logs" + choice / 8 % 2;
            Publish publish = new Publish(new Message(exchange, "key", properties, "body".getBytes(UTF_8)), true, 0);
            published.add(publish);
            outbox.add(publish);
        }

        private void write() {
            Publish next = outbox.peek();
            if (next != null) {
                outbox.written();
                socket.add(next);
            }
        }

        private void route() {
            Publish next = socket.poll();
            if (next == null) {
                return;
            }
            switch (fate(next)) {
                case STORED -> stored.add(next);
                case RETURNED -> outbox.returned(next.message);
                case CLOSES_CHANNEL -> {
                    reset();
                    ended.addAll(outbox.channelClosed(message -> new BrokerException(Kind.UNROUTABLE, "no exchange")));
                    return;
                }
                default -> {}
            }
            unanswered.put(++sequence, fate(next) != Fate.NACKED);
        }

        private void confirm(int choice) {
            if (unanswered.isEmpty()) {
                return;
            }
            long tag = List.copyOf(unanswered.keySet()).get(choice / 2 % unanswered.size());
            boolean ack = unanswered.get(tag);
            Set<Boolean> earlier = new HashSet<>(unanswered.headMap(tag, true).values());
            boolean multiple = choice % 2 == 0 && earlier.size() == 1;
            unanswered.subMap(multiple ? 0 : tag, true, tag, true).clear();
            ended.addAll(outbox.confirmed(tag, multiple, ack));
        }

        private void reset() {
            socket.clear();
            unanswered.clear();
            sequence = 0;
        }
    }
}
