package dev.warren.testing;

import dev.warren.embedded.EmbeddedBroker;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;

/** Starts the broker behind {@link OnEmbedded} when first needed. JUnit closes it after the last test. */
final class SharedEmbedded extends BrokerParameters {

    @Override
    TestBroker broker(ExtensionContext context) {
        EmbeddedBroker broker = context.getRoot()
                .getStore(Namespace.create(SharedEmbedded.class))
                .getOrComputeIfAbsent(
                        "broker", key -> EmbeddedBroker.start(WarrenCommand.scratch(), 0), EmbeddedBroker.class);
        return TestBroker.of(broker);
    }
}
