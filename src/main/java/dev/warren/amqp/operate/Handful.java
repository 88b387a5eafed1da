package dev.warren.amqp.operate;

import com.rabbitmq.client.Channel;
import dev.warren.amqp.BrokerException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive letters of a dead queue, held unacked by one consumer on a channel of its own. Those not removed go back
 * when the channel closes, as it does when the process is killed. Only so does a quorum queue keep their order: it
 * takes back fetched messages ({@code basic.get}) in another, and puts nacked ones at its end. For one thread.
 */
final class Handful {
    private static final long GLANCE_MILLIS = 100;

    private final Channel channel;
    private final String queue;
    private final String doing;
    private final BlockingQueue<Arrival> arrivals = new LinkedBlockingQueue<>();
    private final List<Arrival> deliveries = new ArrayList<>();
    private final Map<Integer, CompletableFuture<?>> leaving = new LinkedHashMap<>();
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private int removed;
    private int held;
    private @Nullable BrokerException refusal;

    Handful(Channel channel, String queue) {
        this.channel = channel;
        this.queue = queue;
        this.doing = "Cannot read queue '" + queue + "'";
        channel.addShutdownListener(cause -> closed.complete(true));
    }

    /**
     * Takes so many letters from the head of the queue, or as many as it has.
     *
     * @param toRead false if they are only to be held
     */
    List<Arrival> take(int most, boolean toRead) throws InterruptedException {
        int count = Math.min(most, ready());
        if (count == 0) {
            return List.of();
        }
        String consumer = Session.ask(channel, doing, on -> {
            on.basicQos(count);
            return on.basicConsume(
                    queue, false, (tag, delivery) -> arrivals.add(new Arrival(delivery, toRead)), tag -> {});
        });
        held = count;
        while (deliveries.size() < count) {
            deliveries.add(await());
        }
        // Or each ack would bring another letter.
        Session.tell(channel, doing, on -> on.basicCancel(consumer));
        return List.copyOf(deliveries);
    }

    private int ready() {
        return Session.ask(channel, doing, on -> on.queueDeclarePassive(queue)).getMessageCount();
    }

    private Arrival await() throws InterruptedException {
        for (long waited = 0; waited < Shipment.CONFIRM_MILLIS; waited += GLANCE_MILLIS) {
            Arrival next = arrivals.poll(GLANCE_MILLIS, TimeUnit.MILLISECONDS);
            if (next != null) {
                return next;
            }
            if (!channel.isOpen()) {
                throw BrokerException.of(doing, channel.getCloseReason());
            }
        }
        throw BrokerException.of(
                doing, new TimeoutException("its messages do not arrive. Does something else consume it?"));
    }

    /** Whether the broker had delivered the last of these letters before. */
    boolean endsRedelivered() {
        return !deliveries.isEmpty()
                && deliveries.get(deliveries.size() - 1).envelope().isRedeliver();
    }

    /** Has the letter at that index removed, if the future succeeds. */
    void removeAfter(int index, CompletableFuture<?> confirm) {
        leaving.put(index, confirm);
    }

    /** Waits for the confirms, removes those letters, and forgets all bodies. */
    void settle() {
        List<Long> tags = new ArrayList<>();
        for (Map.Entry<Integer, CompletableFuture<?>> letter : leaving.entrySet()) {
            Throwable failure = failureOf(letter.getValue());
            if (failure == null) {
                tags.add(deliveries.get(letter.getKey()).envelope().getDeliveryTag());
            } else if (refusal == null) {
                refusal = BrokerException.of("Cannot publish", failure);
            }
        }
        forget();
        leaving.clear();
        ack(tags);
        // An ack has no answer, so only this shows that the broker was there to read it.
        ready();
        removed = tags.size();
        held -= removed;
    }

    /** Once the channel has closed, the letter is back in its queue, so its copy is given up and not waited for. */
    private @Nullable Throwable failureOf(CompletableFuture<?> confirm) {
        CompletableFuture<@Nullable Throwable> failure = confirm.handle((confirmed, thrown) -> thrown);
        CompletableFuture.anyOf(failure, closed).join();
        confirm.cancel(false);
        return failure.join();
    }

    /** Why the first letter that was to be moved stays, if one does. */
    Optional<BrokerException> refusal() {
        return Optional.ofNullable(refusal);
    }

    /** Tags count from one, and as many as have no gap go in one ack. */
    private void ack(List<Long> tags) {
        for (int i = 0; i < tags.size(); i++) {
            long tag = tags.get(i);
            boolean gapless = tag == i + 1;
            if (!gapless || i + 1 == tags.size() || tags.get(i + 1) != tag + 1) {
                Session.tell(channel, doing, on -> on.basicAck(tag, gapless));
            }
        }
    }

    int removed() {
        return removed;
    }

    /** How many letters go back at {@link #handBack()}. */
    int held() {
        return held;
    }

    void handBack() {
        try {
            Session.close(channel);
        } finally {
            forget();
        }
    }

    private void forget() {
        arrivals.drainTo(deliveries);
        deliveries.forEach(Arrival::drop);
        deliveries.clear();
    }
}
