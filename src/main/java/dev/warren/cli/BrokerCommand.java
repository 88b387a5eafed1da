package dev.warren.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "broker", description = "Run the embedded broker alone, on 127.0.0.1:5672.")
final class BrokerCommand implements Callable<Integer> {
    @Override
    public Integer call() {
        throw new Failure("The embedded broker is not built in.");
    }
}
