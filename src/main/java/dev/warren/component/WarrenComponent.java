package dev.warren.component;

import dev.warren.amqp.Broker;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Route;
import org.apache.camel.component.springrabbit.SpringRabbitMQComponent;
import org.apache.camel.spi.annotations.Component;
import org.apache.camel.support.LifecycleStrategySupport;
import org.apache.camel.util.PropertiesHelper;
import org.jspecify.annotations.Nullable;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;

/**
 * The {@code spring-rabbitmq} component, with Warren's promises. It takes the stock component's URIs, options and
 * headers. It connects to the component's or the endpoint's {@code connectionFactory} if there is one, and else to the
 * URL in the property {@code warren.broker}.
 */
@Component(WarrenComponent.SCHEME)
public final class WarrenComponent extends SpringRabbitMQComponent {
    /** The URI scheme, which is the stock component's. */
    public static final String SCHEME = "spring-rabbitmq";

    private final Map<Optional<ConnectionFactory>, Broker> brokers = new ConcurrentHashMap<>();
    private final Subscriptions subscriptions = new Subscriptions();
    private final Resumers resumers = new Resumers(this::broker);

    /** Camel makes one by itself. An application needs another only to give it a second name. */
    public WarrenComponent() {}

    /** The context's {@code spring-rabbitmq} component. */
    public static WarrenComponent of(CamelContext camel) {
        return camel.getComponent(SCHEME, WarrenComponent.class);
    }

    /** The broker of the endpoints that name no connection factory of their own. Asking for it does not connect. */
    public Broker broker() {
        return broker(getConnectionFactory());
    }

    Broker broker(@Nullable ConnectionFactory own) {
        return brokers.computeIfAbsent(
                Optional.ofNullable(own),
                factory -> new Broker(
                        factory.map(settings()::dialer).orElseGet(settings()::dialer),
                        "warren " + getCamelContext().getName() + " pid "
                                + ProcessHandle.current().pid()));
    }

    /**
     * Prepares to replace some routes: their consumers start no more work, and this returns when the running work is
     * done. Routes that start before the handover is closed take over those consumers' channels and private queues.
     *
     * @param nextIds the routes that will run afterwards; one that is among both keeps what is its own
     * @throws IllegalStateException if the running work outlasts Camel's shutdown timeout; the routes then run on
     */
    public Handover handover(Collection<String> routeIds, Collection<String> nextIds) {
        return subscriptions.handover(getCamelContext(), routeIds, nextIds);
    }

    /** The delivery limit that the broker's policy sets, if {@code warren.delivery-limit} tells of one. */
    public OptionalInt policyDeliveryLimit() {
        return settings().policyDeliveryLimit();
    }

    Subscriptions subscriptions() {
        return subscriptions;
    }

    Resumers resumers() {
        return resumers;
    }

    Settings settings() {
        return new Settings(getCamelContext());
    }

    @Override
    protected void doInit() throws Exception {
        super.doInit();
        getCamelContext().addLifecycleStrategy(new LifecycleStrategySupport() {
            @Override
            public void onContextStopping(CamelContext context) {
                brokers.values().forEach(Broker::stopping);
            }

            @Override
            public void onRoutesRemove(Collection<Route> routes) {
                brokers.values().forEach(broker -> routes.forEach(route -> broker.retire(route.getId())));
            }
        });
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) throws Exception {
        StockOptions.check(this);
        WarrenEndpoint endpoint = new WarrenEndpoint(uri, this, remaining, parameters);
        endpoint.setConnectionFactory(getConnectionFactory());
        endpoint.setTestConnectionOnStartup(isTestConnectionOnStartup());
        endpoint.setMessageConverter(getMessageConverter());
        endpoint.setMessagePropertiesConverter(getMessagePropertiesConverter());
        endpoint.setAutoStartup(isAutoStartup());
        endpoint.setAutoDeclare(isAutoDeclare());
        endpoint.setAutoDeclareProducer(isAutoDeclareProducer());
        endpoint.setDeadLetterExchange(getDeadLetterExchange());
        endpoint.setDeadLetterExchangeType(getDeadLetterExchangeType());
        endpoint.setDeadLetterQueue(getDeadLetterQueue());
        endpoint.setDeadLetterRoutingKey(getDeadLetterRoutingKey());
        endpoint.setReplyTimeout(getReplyTimeout());
        endpoint.setPrefetchCount(getPrefetchCount());
        endpoint.setMessageListenerContainerType(getMessageListenerContainerType());
        endpoint.setConcurrentConsumers(getConcurrentConsumers());
        endpoint.setMaxConcurrentConsumers(getMaxConcurrentConsumers());
        endpoint.setRetry(getRetry());
        endpoint.setMaximumRetryAttempts(getMaximumRetryAttempts());
        endpoint.setRetryDelay(getRetryDelay());
        endpoint.setRejectAndDontRequeue(isRejectAndDontRequeue());
        endpoint.setAllowNullBody(isAllowNullBody());
        Map<String, Object> arguments = new HashMap<>(getArgs() == null ? Map.of() : getArgs());
        arguments.putAll(PropertiesHelper.extractProperties(parameters, WarrenEndpoint.ARG_PREFIX));
        endpoint.setArgs(arguments);
        setProperties(endpoint, parameters);
        return endpoint;
    }

    @Override
    protected void afterConfiguration(String uri, String remaining, Endpoint endpoint, Map<String, Object> parameters) {
        ((WarrenEndpoint) endpoint).validate();
    }

    @Override
    protected void doStop() throws Exception {
        brokers.values().forEach(Broker::close);
        brokers.clear();
        resumers.reset();
        super.doStop();
    }
}
