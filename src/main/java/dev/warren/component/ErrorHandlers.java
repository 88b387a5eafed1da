package dev.warren.component;

import org.apache.camel.ErrorHandlerFactory;
import org.apache.camel.Route;
import org.apache.camel.model.OnExceptionDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.errorhandler.DeadLetterChannelDefinition;
import org.apache.camel.model.errorhandler.DefaultErrorHandlerDefinition;
import org.apache.camel.model.errorhandler.NoErrorHandlerDefinition;
import org.apache.camel.model.errorhandler.RefErrorHandlerDefinition;
import org.jspecify.annotations.Nullable;

/** What a route's error handler means for its deliveries. */
final class ErrorHandlers {
    private ErrorHandlers() {}

    /** Whether the handler only passes a failure on. */
    static boolean isPlain(Route route) {
        ErrorHandlerFactory handler = of(route);
        if (handler instanceof DefaultErrorHandlerDefinition plain
                && plain.getClass() == DefaultErrorHandlerDefinition.class) {
            return plain.getRedeliveryPolicyRef() == null
                    && plain.getRetryWhileRef() == null
                    && plain.getRetryWhilePredicate() == null
                    && (!plain.hasRedeliveryPolicy()
                            || plain.getRedeliveryPolicy().getMaximumRedeliveries() == null);
        }
        return handler == null || handler instanceof NoErrorHandlerDefinition;
    }

    /**
     * By default a dead letter channel also swallows its own failure, and the message with it. Behind RabbitMQ that
     * failure must reach the consumer, which keeps the message.
     */
    static void keepFailedDeadLetters(Route route) {
        if (of(route) instanceof DeadLetterChannelDefinition channel
                && channel.getDeadLetterHandleNewException() == null
                && Reach.isFed(route)) {
            channel.setDeadLetterHandleNewException("false");
        }
    }

    /** Whether every failure that the route handles goes to a dead letter channel. */
    static boolean onlyDeadLetters(@Nullable Route route) {
        return route != null
                && of(route) instanceof DeadLetterChannelDefinition
                && route.getRoute() instanceof RouteDefinition definition
                && Steps.all(definition.getOutputs(), OnExceptionDefinition.class)
                        .isEmpty();
    }

    private static @Nullable ErrorHandlerFactory of(Route route) {
        ErrorHandlerFactory handler = route.getErrorHandlerFactory();
        if (handler == null || isDefaultReference(handler)) {
            handler = route.getCamelContext().getCamelContextExtension().getErrorHandlerFactory();
        }
        if (handler instanceof RefErrorHandlerDefinition reference) {
            return isDefaultReference(reference)
                    ? null
                    : route.getCamelContext()
                            .getRegistry()
                            .lookupByNameAndType(reference.getRef(), ErrorHandlerFactory.class);
        }
        return handler;
    }

    private static boolean isDefaultReference(ErrorHandlerFactory handler) {
        return handler instanceof RefErrorHandlerDefinition reference
                && RefErrorHandlerDefinition.DEFAULT_ERROR_HANDLER_BUILDER.equals(reference.getRef());
    }
}
