package dev.warren.testing;

import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Supplies {@link TestBroker} and {@link BareClient} parameters. JUnit closes the client with its context. */
abstract class BrokerParameters implements ParameterResolver {

    abstract TestBroker broker(ExtensionContext context);

    @Override
    public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
        return ExtensionContextScope.TEST_METHOD;
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return type == TestBroker.class || type == BareClient.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        TestBroker broker = broker(context);
        if (parameter.getParameter().getType() == TestBroker.class) {
            return broker;
        }
        return context.getStore(Namespace.create(BareClient.class))
                .getOrComputeIfAbsent(context.getUniqueId(), id -> new BareClient(broker), BareClient.class);
    }
}
