package dev.warren.amqp;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ShutdownSignalException;
import dev.warren.amqp.BrokerException.Kind;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The client side of request and reply. Each call has a correlation id of its own, whatever its message inherited, and
 * all share one private reply queue. Any thread calls; nothing that depends on a call's future may block.
 */
public final class Calls {
    /** The header that marks a reply as an error. */
    public static final String ERROR_HEADER = "warren-error";

    private static final int MOST_WAITING = 10_000;
    private static final long RECONNECT_MILLIS = 50;

    private final Link link;
    private final Threads threads;
    private @Nullable ReplyQueue current;

    private record ReplyQueue(Channel channel, String name, Map<String, CompletableFuture<Message>> waiting) {}

    Calls(Link link, Threads threads) {
        this.link = link;
        this.threads = threads;
    }

    /**
     * Publishes a request that expires at the deadline.
     *
     * @return the reply, or a {@link BrokerException}, which an error reply becomes too
     */
    public CompletableFuture<Message> call(Lane lane, Message request, long timeoutMillis, Tally tally) {
        long start = System.nanoTime();
        ReplyQueue replies;
        try {
            replies = awaitReplyQueue(start + TimeUnit.MILLISECONDS.toNanos(timeoutMillis));
        } catch (BrokerException e) {
            return CompletableFuture.failedFuture(e);
        }
        if (replies.waiting().size() >= MOST_WAITING) {
            return CompletableFuture.failedFuture(new BrokerException(
                    Kind.REJECTED,
                    "Cannot call " + request.destination() + ": " + MOST_WAITING + " calls are waiting."));
        }
        long left = Math.max(1, timeoutMillis - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
        String id = Message.newId();
        CompletableFuture<Message> reply = new CompletableFuture<>();
        replies.waiting().put(id, reply);
        Future<?> deadline = threads.alarm(
                left,
                () -> reply.completeExceptionally(new BrokerException(
                        Kind.TIMEOUT,
                        "No reply from " + request.destination() + " within " + timeoutMillis
                                + " ms. Is its server running?")));
        BasicProperties properties = request.properties()
                .builder()
                .correlationId(id)
                .replyTo(replies.name())
                .expiration(Long.toString(left))
                .build();
        CompletableFuture<@Nullable Void> sent = lane.publish(
                new Message(request.exchange(), request.routingKey(), properties, request.body()), true, left, tally);
        Futures.onFailure(sent, reply::completeExceptionally);
        Futures.onEnd(reply, failure -> {
            replies.waiting().remove(id);
            deadline.cancel(false);
            if (failure != null) {
                sent.cancel(false);
            }
        });
        return reply;
    }

    private ReplyQueue awaitReplyQueue(long deadline) {
        while (true) {
            try {
                return replyQueue();
            } catch (BrokerException e) {
                if (!e.mayPass() || System.nanoTime() - deadline >= 0) {
                    throw e;
                }
                try {
                    Thread.sleep(RECONNECT_MILLIS);
                } catch (InterruptedException interrupt) {
                    Thread.currentThread().interrupt();
                    throw e;
                }
            }
        }
    }

    private synchronized ReplyQueue replyQueue() {
        if (current != null && current.channel().isOpen()) {
            return current;
        }
        Channel channel = link.channel(link.connection());
        try {
            ReplyQueue replies = new ReplyQueue(channel, channel.queueDeclare().getQueue(), new ConcurrentHashMap<>());
            channel.basicConsume(
                    replies.name(),
                    true,
                    (consumer, reply) ->
                            answered(replies, new Message("", replies.name(), reply.getProperties(), reply.getBody())),
                    consumer -> threads.execute(() -> Link.close(channel)));
            channel.addShutdownListener(signal -> {
                BrokerException lost = new BrokerException(
                        Kind.UNREACHABLE,
                        "The reply queue was lost before the reply came. The request may have been served.");
                replies.waiting().values().forEach(call -> call.completeExceptionally(lost));
            });
            current = replies;
            return replies;
        } catch (IOException | ShutdownSignalException e) {
            Link.close(channel);
            throw BrokerException.of("Cannot declare a reply queue", e);
        }
    }

    private static void answered(ReplyQueue replies, Message reply) {
        String id = reply.properties().getCorrelationId();
        CompletableFuture<Message> call = id == null ? null : replies.waiting().get(id);
        if (call == null) {
            return;
        }
        if (reply.headers().containsKey(ERROR_HEADER)) {
            String reason = Causes.oneLine(new String(reply.body(), StandardCharsets.UTF_8));
            call.completeExceptionally(new BrokerException(Kind.ERROR_REPLY, "The server failed: " + reason));
        } else {
            call.complete(reply);
        }
    }
}
