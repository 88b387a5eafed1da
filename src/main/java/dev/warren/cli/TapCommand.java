package dev.warren.cli;

import dev.warren.amqp.Broker;
import dev.warren.amqp.operate.Letter;
import dev.warren.amqp.operate.Tap;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "tap", description = "Watch an exchange, without taking messages from anyone.")
final class TapCommand extends Operation {
    private static final int PREVIEW = 1_000;

    @Parameters(index = "0", paramLabel = "EXCHANGE")
    private String exchange = "";

    @Parameters(
            index = "1..*",
            paramLabel = "KEY",
            description = "Keys or patterns to bind. By default #, which a direct exchange takes literally.")
    private List<String> keys = new ArrayList<>();

    @Option(names = "--first", paramLabel = "N", description = "End after so many messages.")
    private long first = Long.MAX_VALUE;

    @Option(names = "--json", description = "One JSON object for each message, with its whole body.")
    private boolean json;

    @Override
    void checkUsage() {
        if (exchange.isEmpty()) {
            throw options.wrongUsage("The default exchange cannot be tapped, since nothing may be bound to it.");
        }
        if (first < 1) {
            throw options.wrongUsage("--first takes a number from 1.");
        }
    }

    @Override
    int run(Application application, Broker broker) {
        AtomicLong left = new AtomicLong(first);
        Tap tap = Tap.open(broker, exchange, keys.isEmpty() ? List.of("#") : keys, letter -> {
            if (left.getAndDecrement() > 0) {
                show(letter);
            }
            if (left.get() == 0 || options.terminal().isClosed()) {
                application.stopAfter(Duration.ZERO);
            }
        });
        try (tap) {
            remark("Tapping exchange '" + oneLine(exchange) + "'"
                    + (keys.isEmpty() ? " (if it is a direct one, name the keys)" : "") + ". To exit press CTRL+C");
            return application.awaitStop();
        }
    }

    private void show(Letter letter) {
        if (json) {
            printJson(letter.describeWhole());
        } else {
            String label = (letter.message().routingKey() + (letter.headers().isEmpty() ? "" : " " + letter.headers()))
                    .stripLeading();
            print((label.isEmpty() ? "" : label + ": ") + body(letter, PREVIEW));
        }
    }

    /** The start of a body, with its size if it is not text. */
    static String body(Letter letter, int characters) {
        return (letter.text().isPresent() ? "" : "(" + count(letter.message().body().length, "byte") + ") ")
                + letter.preview(characters);
    }
}
