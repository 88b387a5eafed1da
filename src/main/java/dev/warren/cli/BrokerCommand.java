package dev.warren.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "broker", description = "Run the embedded broker alone, on 127.0.0.1:5672.")
final class BrokerCommand implements Callable<Integer> {
    @Mixin
    private Options options = new Options();

    @Override
    public Integer call() {
        if (options.hasBroker()) {
            throw options.wrongUsage(
                    "This command starts a broker, so it takes no --broker. Use -p warren.embedded.port=PORT.");
        }
        try (Application application = new Application(options.settings())) {
            application.embedBroker(false);
            return application.awaitStop();
        }
    }
}
