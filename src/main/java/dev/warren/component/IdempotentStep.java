package dev.warren.component;

import dev.warren.amqp.Delivery;
import java.util.List;
import org.apache.camel.AsyncCallback;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Processor;
import org.apache.camel.processor.idempotent.IdempotentConsumer;
import org.apache.camel.support.SynchronizationAdapter;
import org.apache.camel.support.processor.DelegateAsyncProcessor;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an {@code idempotentConsumer} from skipping the retry of work that was never done. Camel forgets a key only if
 * the exchange itself fails, and a delivery can also fail by a verdict, or in a copy that goes on later.
 */
final class IdempotentStep extends DelegateAsyncProcessor {
    private final IdempotentConsumer consumer;
    private final boolean handsOff;

    /** @param handsOff whether its steps leave work in memory, so that a stored key proves nothing of a redelivery */
    IdempotentStep(Processor step, IdempotentConsumer consumer, boolean handsOff) {
        super(step);
        this.consumer = consumer;
        this.handsOff = handsOff;
    }

    @Override
    public boolean process(Exchange exchange, AsyncCallback callback) {
        List<Delivery> deliveries = Origin.of(exchange).deliveries();
        String key;
        try {
            key = deliveries.isEmpty()
                    ? null
                    : consumer.getMessageIdExpression().evaluate(exchange, String.class);
            if (key != null && handsOff && deliveries.stream().anyMatch(Delivery::isRedelivered)) {
                consumer.getIdempotentRepository().remove(exchange, key);
            }
        } catch (RuntimeException e) {
            exchange.setException(e);
            callback.done(true);
            return true;
        }
        long rejections = rejections(deliveries);
        return processor.process(exchange, doneSync -> {
            if (rejections(deliveries) > rejections
                    && exchange.getProperty(ExchangePropertyKey.DUPLICATE_MESSAGE) == null) {
                forgetAtTheEnd(exchange, key);
            }
            callback.done(doneSync);
        });
    }

    private static long rejections(List<Delivery> deliveries) {
        return deliveries.stream().mapToLong(Delivery::rejections).sum();
    }

    private void forgetAtTheEnd(Exchange exchange, @Nullable String key) {
        exchange.getExchangeExtension().addOnCompletion(new SynchronizationAdapter() {
            @Override
            public void onDone(Exchange ended) {
                consumer.getIdempotentRepository().remove(ended, key);
            }

            /** After Camel has stored the key, and before a hold lets the delivery go. */
            @Override
            public int getOrder() {
                return LOWEST - 1;
            }
        });
    }
}
