package dev.warren.cli;

import dev.warren.console.Port;
import dev.warren.embedded.EmbeddedBroker;
import dev.warren.embedded.EmbeddedBrokerException;
import dev.warren.embedded.EmbeddedBrokerException.Kind;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.camel.spi.PropertiesComponent;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the embedded broker where the settings say, and tells the user how to reach it. */
final class Embedding {
    private static final Logger LOG = LoggerFactory.getLogger(Embedding.class);
    private static final String PORT = "warren.embedded.port";
    private static final String DATA = "warren.embedded.data";
    private static final int USUAL_PORT = 5672;

    private final Path data;
    private final Optional<Integer> port;

    Embedding(PropertiesComponent settings) {
        data = Path.of(settings.resolveProperty(DATA).orElseThrow());
        port = settings.resolveProperty(PORT).map(Embedding::port);
    }

    /** @param mayMove whether to take a free port if none is set and the usual one is taken */
    EmbeddedBroker start(boolean mayMove) {
        try {
            EmbeddedBroker broker = start(port.orElse(USUAL_PORT));
            LOG.info("The embedded broker is listening on {}, with its data in {}", broker.url(), data);
            return broker;
        } catch (Failure failure) {
            boolean taken = failure.getCause() instanceof EmbeddedBrokerException e && e.kind() == Kind.PORT_BUSY;
            if (!(taken && mayMove && port.isEmpty())) {
                throw failure;
            }
            EmbeddedBroker broker = start(0);
            LOG.info(
                    "Port {} is taken, so the embedded broker has another, with its data in {}. Reach it with --broker {}",
                    USUAL_PORT,
                    data,
                    broker.url());
            return broker;
        }
    }

    private EmbeddedBroker start(int on) {
        try {
            return EmbeddedBroker.start(data, on);
        } catch (EmbeddedBrokerException e) {
            throw new Failure(
                    e.getMessage() + " The setting is " + (e.kind() == Kind.PORT_BUSY ? PORT : DATA) + ".", e);
        }
    }

    private static int port(String text) {
        return Port.parse(text)
                .orElseThrow(
                        () -> new Failure(PORT + "=" + text + " is not valid. Give " + Port.RANGE + ", or 0 for any."));
    }
}
