package dev.warren.component;

import dev.warren.amqp.BrokerException;
import dev.warren.amqp.Futures;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.camel.AsyncCallback;
import org.apache.camel.AsyncProcessor;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Processor;
import org.apache.camel.component.springrabbit.SpringRabbitMQConstants;
import org.apache.camel.support.processor.DelegateAsyncProcessor;
import org.jspecify.annotations.Nullable;

/**
 * One run of a split or multicast: the ids of its parts, and the confirms that it awaits together at its end. The
 * route's thread adds publishes; the I/O thread ends them.
 */
final class Parts {
    private static final String PROPERTY = "CamelWarrenParts";
    /** Leaves room for a part's suffix in the 255 bytes of an id, whatever its characters. */
    private static final int LONGEST_STEM = 75;

    private final @Nullable Ids ids;
    private final AtomicInteger open = new AtomicInteger(1);
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final CompletableFuture<@Nullable Void> confirmed = new CompletableFuture<>();

    /** @param inherited the id that the parts have in their header, unless the route gives them one */
    private record Ids(String inherited, String stem) {}

    private Parts(@Nullable Ids ids) {
        this.ids = ids;
    }

    static @Nullable Parts of(Exchange exchange) {
        return exchange.getProperty(PROPERTY) instanceof Parts parts ? parts : null;
    }

    /** The id to publish under, given the one in the header. It depends only on the input's id and the part's place. */
    static @Nullable String idOf(Exchange exchange, @Nullable String header) {
        Parts parts = header == null ? null : of(exchange);
        return parts != null && parts.ids != null && parts.ids.inherited().equals(header)
                ? parts.ids.stem() + exchange.getProperty(ExchangePropertyKey.SPLIT_INDEX)
                : header;
    }

    /**
     * Wraps a split or multicast.
     *
     * @param tag tells a split's parts from those of another split of the same message; null for a multicast, whose
     *     branches are the same message
     */
    static AsyncProcessor around(
            Processor step, @Nullable String tag, @Nullable Site site, Supplier<Resumers> resumers) {
        return new DelegateAsyncProcessor(step) {
            @Override
            public boolean process(Exchange exchange, AsyncCallback callback) {
                Parts outer = of(exchange);
                Object outerIndex = exchange.getProperty(ExchangePropertyKey.SPLIT_INDEX);
                Parts parts = new Parts(tag != null ? ids(exchange, tag) : outer == null ? null : outer.ids);
                exchange.setProperty(PROPERTY, parts);
                processor.process(exchange, doneSync -> {
                    exchange.setProperty(PROPERTY, outer);
                    if (outerIndex != null) {
                        exchange.setProperty(ExchangePropertyKey.SPLIT_INDEX, outerIndex);
                    }
                    parts.ended(null);
                    if (parts.confirmed.isDone()) {
                        Waits.result(parts.confirmed, exchange);
                        callback.done(false);
                    } else {
                        Site usable = site != null && site.holdsFor(exchange) ? site : null;
                        Waits.forConfirm(
                                exchange, parts.confirmed, 0, usable, resumers.get(), sync -> callback.done(false));
                    }
                });
                return false;
            }
        };
    }

    private static @Nullable Ids ids(Exchange exchange, String tag) {
        String header = exchange.getMessage().getHeader(SpringRabbitMQConstants.MESSAGE_ID, String.class);
        String whole = idOf(exchange, header);
        if (header == null || whole == null) {
            return null;
        }
        String stem = whole.length() <= LONGEST_STEM
                ? whole
                : UUID.nameUUIDFromBytes(whole.getBytes(StandardCharsets.UTF_8)).toString();
        return new Ids(header, stem + "." + tag + ".");
    }

    /** Starts a part's publish, unless the broker has let an earlier one time out and so the whole has failed. */
    void publish(Supplier<CompletableFuture<?>> publish) {
        if (failure.get() instanceof BrokerException e && e.kind() == BrokerException.Kind.TIMEOUT) {
            return;
        }
        open.incrementAndGet();
        Futures.onEnd(publish.get(), this::ended);
    }

    private void ended(@Nullable Throwable cause) {
        if (cause != null) {
            failure.compareAndSet(null, cause);
        }
        if (open.decrementAndGet() == 0) {
            Throwable first = failure.get();
            if (first == null) {
                confirmed.complete(null);
            } else {
                confirmed.completeExceptionally(first);
            }
        }
    }
}
