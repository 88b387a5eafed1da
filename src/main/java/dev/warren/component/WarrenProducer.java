package dev.warren.component;

import dev.warren.amqp.Broker;
import dev.warren.amqp.Claim;
import dev.warren.amqp.Delivery;
import dev.warren.amqp.Futures;
import dev.warren.amqp.Lane;
import dev.warren.amqp.Message;
import dev.warren.amqp.Tally;
import dev.warren.amqp.Topology;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import org.apache.camel.AsyncCallback;
import org.apache.camel.Exchange;
import org.apache.camel.component.springrabbit.SpringRabbitMQConstants;
import org.apache.camel.component.springrabbit.SpringRabbitMQProducer;
import org.apache.camel.support.ExchangeHelper;
import org.jspecify.annotations.Nullable;

/** Publishes or calls. A step ends at the confirm or the reply; {@link Waits} decides what happens meanwhile. */
final class WarrenProducer extends SpringRabbitMQProducer {
    private final WarrenEndpoint endpoint;
    private final Outbound outbound;
    private final Inbound inbound;
    private final String exchangeName;
    private final String routingKey;
    private volatile @Nullable Broker broker;
    private @Nullable Claim claim;

    WarrenProducer(WarrenEndpoint endpoint) {
        super(endpoint);
        this.endpoint = endpoint;
        this.outbound = new Outbound(endpoint);
        this.inbound = new Inbound(endpoint);
        this.exchangeName = endpoint.names().exchange();
        this.routingKey = endpoint.names().publishKey();
    }

    @Override
    protected void doStart() {
        Broker target = endpoint.broker();
        if (endpoint.isTestConnectionOnStartup()) {
            target.connect();
        }
        Topology topology = endpoint.producerTopology();
        claim = topology.equals(Topology.NONE) ? null : target.declare(topology);
        broker = target;
    }

    @Override
    protected void doStop() {
        broker = null;
        if (claim != null) {
            claim.close();
        }
    }

    @Override
    public boolean process(Exchange exchange, AsyncCallback callback) {
        Broker target = broker;
        Message message;
        try {
            if (target == null) {
                throw new RejectedExecutionException("The producer for " + endpoint + " has stopped");
            }
            String to = override(exchange, SpringRabbitMQConstants.EXCHANGE_OVERRIDE_NAME, exchangeName);
            String key = override(exchange, SpringRabbitMQConstants.ROUTING_OVERRIDE_KEY, routingKey);
            message = outbound.message(exchange, Names.exchange(to), key);
        } catch (RuntimeException e) {
            exchange.setException(e);
            callback.done(true);
            return true;
        }
        Origin origin = Origin.of(exchange);
        for (Delivery delivery : origin.deliveries()) {
            delivery.published(message);
        }
        String route = exchange.getFromRouteId();
        Lane lane = target.lane(route == null ? "" : route);
        Tally tally = target.tally(Objects.requireNonNullElse(ExchangeHelper.getRouteId(exchange), ""));
        tally.addressed(message);
        Site site = endpoint.isSynchronous() ? null : Site.of(exchange);
        boolean calls = exchange.getPattern().isOutCapable() && !endpoint.isDisableReplyTo();
        return calls
                ? call(target, lane, tally, message, exchange, site, callback)
                : publish(lane, tally, message, exchange, site, callback);
    }

    /** An override counts for one step. */
    private static String override(Exchange exchange, String header, String otherwise) {
        Object value = exchange.getMessage().removeHeader(header);
        return value == null
                ? otherwise
                : exchange.getContext().getTypeConverter().convertTo(String.class, exchange, value);
    }

    private boolean publish(
            Lane lane, Tally tally, Message message, Exchange exchange, @Nullable Site site, AsyncCallback callback) {
        long timeout = endpoint.getConfirmTimeout() <= 0 ? Lane.FOREVER : endpoint.getConfirmTimeout();
        Parts parts = site == Site.PART ? Parts.of(exchange) : null;
        if (parts != null) {
            parts.publish(() -> lane.publish(message, endpoint.isMandatory(), timeout, tally));
            callback.done(true);
            return true;
        }
        CompletableFuture<@Nullable Void> confirm = lane.publish(message, endpoint.isMandatory(), timeout, tally);
        return Waits.forConfirm(
                exchange,
                confirm,
                message.body().length,
                site,
                endpoint.getComponent().resumers(),
                callback);
    }

    private boolean call(
            Broker target,
            Lane lane,
            Tally tally,
            Message request,
            Exchange exchange,
            @Nullable Site site,
            AsyncCallback callback) {
        CompletableFuture<Message> reply = target.calls().call(lane, request, endpoint.getReplyTimeout(), tally);
        if (!Waits.mayLeaveForReply(exchange, site)) {
            receive(reply, exchange);
            callback.done(true);
            return true;
        }
        Futures.onEnd(
                reply,
                failure -> target.executor().execute(() -> {
                    receive(reply, exchange);
                    callback.done(false);
                }));
        return false;
    }

    private void receive(CompletableFuture<Message> reply, Exchange exchange) {
        Message answer = Waits.result(reply, exchange);
        try {
            if (answer != null) {
                inbound.receiveReply(answer, exchange);
            }
        } catch (RuntimeException e) {
            exchange.setException(e);
        }
    }
}
