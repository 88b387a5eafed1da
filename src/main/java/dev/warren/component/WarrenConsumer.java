package dev.warren.component;

import dev.warren.amqp.Delivery;
import dev.warren.amqp.Intake;
import dev.warren.amqp.Message;
import dev.warren.amqp.Subscription;
import dev.warren.amqp.Worker;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePattern;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Processor;
import org.apache.camel.RollbackExchangeException;
import org.apache.camel.ShutdownRunningTask;
import org.apache.camel.component.springrabbit.SpringRabbitMQConstants;
import org.apache.camel.component.springrabbit.SpringRabbitMQConsumer;
import org.apache.camel.spi.ShutdownAware;
import org.jspecify.annotations.Nullable;
import org.springframework.amqp.rabbit.listener.DirectMessageListenerContainer;

/**
 * Runs a route for each delivery of a {@link Subscription}, which takes the place of the stock consumer's listener
 * container. Camel's threads start and stop it; the subscription's workers run the route.
 */
public final class WarrenConsumer extends SpringRabbitMQConsumer implements ShutdownAware {
    private final WarrenEndpoint endpoint;
    private final Inbound inbound;
    private final Outbound outbound;
    private volatile @Nullable Subscription subscription;

    WarrenConsumer(WarrenEndpoint endpoint, Processor processor) {
        // The superclass insists on a container. This one is never started.
        super(endpoint, processor, new DirectMessageListenerContainer());
        this.endpoint = endpoint;
        this.inbound = new Inbound(endpoint);
        this.outbound = new Outbound(endpoint);
    }

    @Override
    public WarrenEndpoint getEndpoint() {
        return (WarrenEndpoint) super.getEndpoint();
    }

    /** Whether the route is bound, and taking messages from all of its queues. */
    public boolean isConsuming() {
        Subscription current = subscription;
        return current != null && current.isConsuming();
    }

    /** The present name of the route's private queue, or an empty text. It may wait for a declaration to end. */
    public String privateQueue() {
        Subscription current = subscription;
        return current == null ? "" : current.privateQueue();
    }

    @Override
    protected void createMessageListenerContainer() {
        // The subscription is made at each start.
    }

    @Override
    protected void prepareAndStartListenerContainer() {
        Reach reach = Reach.of(endpoint.getCamelContext(), getRoute());
        Hazards.warn(reach);
        Intake intake = Intakes.of(endpoint, getRouteId() == null ? "consumer" : getRouteId(), reach.aggregates());

        if (endpoint.isTestConnectionOnStartup()) {
            endpoint.broker().connect();
        }
        subscription = subscriptions().acquire(endpoint.broker(), intake, this::handle);
        try {
            if (endpoint.isAutoStartup()) {
                startListenerContainer();
            }
        } catch (RuntimeException e) {
            stopAndDestroyListenerContainer();
            throw e;
        }
    }

    /** Starts consuming, as a consumer with {@code autoStartup=false} needs. */
    @Override
    public void startListenerContainer() {
        Subscription current = subscription;
        if (current != null) {
            subscriptions().start(current);
        }
    }

    CompletableFuture<@Nullable Void> pause() {
        Subscription current = subscription;
        return current == null ? CompletableFuture.completedFuture(null) : current.pause();
    }

    @Override
    protected void doSuspend() {
        Subscription current = subscription;
        if (current != null) {
            subscriptions().suspend(current);
        }
    }

    @Override
    protected void doResume() throws Exception {
        if (subscription == null) {
            doStart();
        } else {
            startListenerContainer();
        }
    }

    @Override
    protected void stopAndDestroyListenerContainer() {
        Subscription current = subscription;
        subscription = null;
        if (current != null) {
            subscriptions().release(current, endpoint.getCamelContext());
        }
    }

    @Override
    public boolean deferShutdown(ShutdownRunningTask task) {
        return false;
    }

    /** Keeps the routes that this one calls running until its last delivery is settled. */
    @Override
    public int getPendingExchangesSize() {
        Subscription current = subscription;
        return current == null ? 0 : current.busy();
    }

    @Override
    public void prepareShutdown(boolean suspendOnly, boolean forced) {
        // Suspending has done it.
    }

    private Subscriptions subscriptions() {
        return endpoint.getComponent().subscriptions();
    }

    private void handle(Delivery delivery, Worker.Turn turn) {
        Exchange exchange = createExchange(false);
        // Also in a server, so that a step is a call only if it says so.
        exchange.setPattern(ExchangePattern.InOnly);
        exchange.setProperty(SpringRabbitMQConstants.CHANNEL, SettlingChannel.of(delivery));
        Run run = new Run(exchange, endpoint, failure -> ended(delivery, exchange, failure));
        new Origin(delivery, run).attach(exchange);
        run.take(turn, () -> {
            inbound.receive(delivery, exchange);
            getAsyncProcessor().process(exchange, doneSync -> run.end(null));
        });
    }

    private void ended(Delivery delivery, Exchange exchange, @Nullable Throwable thrown) {
        Throwable failure = thrown == null ? exchange.getException() : thrown;
        try {
            if (failure == null && (exchange.isRollbackOnly() || exchange.isRollbackOnlyLast())) {
                failure = new RollbackExchangeException(exchange);
            }
            if (failure == null) {
                boolean handled = exchange.getExchangeExtension().isErrorHandlerHandledSet()
                        && exchange.getExchangeExtension().isErrorHandlerHandled();
                if (handled) {
                    // The route's own error handling has settled the matter.
                    delivery.decide(Delivery.Verdict.ACK, null);
                }
                if (endpoint.serves() && delivery.message().properties().getReplyTo() != null) {
                    Message reply = outbound.reply(exchange);
                    delivery.reply(reply);
                    if (handled
                            && (ErrorHandlers.onlyDeadLetters(getRoute())
                                    || Arrays.equals(
                                            reply.body(), delivery.message().body()))) {
                        // No handler has written an answer, so the caller gets the failure.
                        failure = exchange.getProperty(ExchangePropertyKey.EXCEPTION_CAUGHT, Throwable.class);
                    }
                }
            } else if (endpoint.getExceptionHandler() != null) {
                endpoint.getExceptionHandler().handleException("Error processing exchange", exchange, failure);
            }
        } catch (RuntimeException e) {
            failure = failure == null ? e : failure;
        } finally {
            delivery.release(failure);
            releaseExchange(exchange, false);
        }
    }
}
