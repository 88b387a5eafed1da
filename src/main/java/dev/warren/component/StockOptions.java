package dev.warren.component;

import org.apache.camel.component.springrabbit.DefaultListenerContainerFactory;
import org.apache.camel.component.springrabbit.DefaultMessagePropertiesConverter;
import org.apache.camel.component.springrabbit.SpringRabbitMQConstants;
import org.springframework.amqp.core.AmqpAdmin;
import org.springframework.amqp.rabbit.listener.AbstractMessageListenerContainer;

/** Refuses, by name, the stock component's options that have no meaning in Warren or would break a promise. */
final class StockOptions {
    private static final String NO_CONTAINER = "Warren consumes without a Spring listener container";

    private StockOptions() {}

    static void check(WarrenComponent component) {
        refuse(
                "listenerContainerFactory",
                component.getListenerContainerFactory().getClass() != DefaultListenerContainerFactory.class,
                NO_CONTAINER);
        refuse("errorHandler", component.getErrorHandler() != null, "use onException in the route");
        refuse(
                "shutdownTimeout",
                component.getShutdownTimeout() != AbstractMessageListenerContainer.DEFAULT_SHUTDOWN_TIMEOUT,
                "a stop waits for camel.main.shutdownTimeout");
        refuse(
                "ignoreDeclarationExceptions",
                component.isIgnoreDeclarationExceptions(),
                "Warren adopts whatever exists; to declare nothing, use autoDeclare=false");
        // Camel injects an application's only AmqpAdmin unasked, which is no reason to stop that application.
        AmqpAdmin admin = component.getAmqpAdmin();
        refuse(
                "amqpAdmin",
                admin != null
                        && !admin.equals(
                                component.getCamelContext().getRegistry().findSingleByType(AmqpAdmin.class)),
                "Warren declares on a connection of its own");
    }

    static void check(WarrenEndpoint endpoint) {
        refuse("retry", endpoint.getRetry() != null, "use retryDelays, which holds up no other message");
        refuse(
                "rejectAndDontRequeue=false",
                !endpoint.isRejectAndDontRequeue(),
                "a quorum queue drops what is requeued too often; use retryDelays");
        refuse("maxConcurrentConsumers", endpoint.getMaxConcurrentConsumers() != null, "use concurrentConsumers");
        refuse(
                "messageListenerContainerType",
                !SpringRabbitMQConstants.DIRECT_MESSAGE_LISTENER_CONTAINER.equalsIgnoreCase(
                        endpoint.getMessageListenerContainerType()),
                NO_CONTAINER);
        refuse(
                "messagePropertiesConverter",
                endpoint.getMessagePropertiesConverter() != null
                        && endpoint.getMessagePropertiesConverter().getClass()
                                != DefaultMessagePropertiesConverter.class,
                "set or remove headers in the route, or give the component a headerFilterStrategy");
        refuse(
                "confirm=" + endpoint.getConfirm(),
                !endpoint.getConfirm().matches("(?i)auto|enabled"),
                "every publish is confirmed, and the waits overlap");
        refuse(
                "usePublisherConnection=false",
                !endpoint.isUsePublisherConnection(),
                "publishing always has its own connection");
        refuse("replyTimeout=" + endpoint.getReplyTimeout(), endpoint.getReplyTimeout() <= 0, "a call has a deadline");
        refuse(
                "bridgeErrorHandler",
                endpoint.isBridgeErrorHandler(),
                "a message that cannot be converted is retried and parked, and an outage is waited out");
    }

    static void refuse(String option, boolean given, String why) {
        if (given) {
            throw new IllegalArgumentException("Warren does not support the option " + option + ": " + why + ".");
        }
    }
}
