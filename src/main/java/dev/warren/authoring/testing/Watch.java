package dev.warren.authoring.testing;

import dev.warren.authoring.source.Position;
import dev.warren.authoring.testing.TestCase.Expectation;
import dev.warren.authoring.testing.TestCase.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.camel.component.mock.MockEndpoint;

/** An expectation, with the mock and the log lines that it is held against. */
record Watch(Expectation expectation, MockEndpoint mock, Collection<Sample> logs) {

    private static final int MOST_SHOWN = 20;

    static String difference(Target target, String what, Object expected, Object actual) {
        return "%s: %s %s%n  expected: %s%n  actual:   %s"
                .formatted(Position.of(target.node()), what, target.name(), expected, actual);
    }

    /** Whether fewer messages or lines have come than are expected. */
    boolean isShort() {
        List<Sample> messages = Objects.requireNonNullElse(expectation.messages(), List.of());
        List<Sample> lines = Objects.requireNonNullElse(expectation.logs(), List.of());
        return mock.getReceivedCounter() < Objects.requireNonNullElse(expectation.count(), messages.size())
                || logs.size() < lines.size();
    }

    List<String> differences() {
        List<String> found = new ArrayList<>();
        Integer count = expectation.count();
        List<Sample> messages = expectation.messages();
        List<String> headers = Objects.requireNonNullElse(messages, List.<Sample>of()).stream()
                .flatMap(message -> message.headers().keySet().stream())
                .distinct()
                .toList();
        List<Sample> arrived = mock.getReceivedExchanges().stream()
                .map(exchange -> Sample.of(exchange.getMessage(), headers))
                .toList();
        if (count != null && count != arrived.size()) {
            found.add(difference(expectation.target(), "messages at", count, arrived.size() + " " + show(arrived)));
        }
        if (messages != null && !agree(messages, arrived)) {
            found.add(difference(expectation.target(), "messages at", show(messages), show(arrived)));
        }
        List<Sample> lines = expectation.logs();
        if (lines != null && !agree(lines, List.copyOf(logs))) {
            found.add(difference(expectation.target(), "log of", show(lines), show(List.copyOf(logs))));
        }
        return found;
    }

    private static String show(List<Sample> samples) {
        return samples.size() <= MOST_SHOWN
                ? samples.toString()
                : samples.subList(0, MOST_SHOWN) + " and " + (samples.size() - MOST_SHOWN) + " more";
    }

    private boolean agree(List<Sample> expected, List<Sample> actual) {
        if (expected.size() != actual.size()) {
            return false;
        }
        int[] takenBy = new int[actual.size()];
        Arrays.fill(takenBy, -1);
        return IntStream.range(0, expected.size())
                .allMatch(i -> expectation.anyOrder()
                        ? pair(i, expected, actual, takenBy, new boolean[actual.size()])
                        : expected.get(i).accepts(actual.get(i)));
    }

    /** Finds a message for one expectation, moving looser expectations to other messages if need be. */
    private static boolean pair(
            int wanted, List<Sample> expected, List<Sample> actual, int[] takenBy, boolean[] tried) {
        // A free message first, or each of many equal expectations would move all those before it.
        for (int i = 0; i < actual.size(); i++) {
            if (takenBy[i] < 0 && expected.get(wanted).accepts(actual.get(i))) {
                takenBy[i] = wanted;
                return true;
            }
        }
        for (int i = 0; i < actual.size(); i++) {
            if (!tried[i] && expected.get(wanted).accepts(actual.get(i))) {
                tried[i] = true;
                if (pair(takenBy[i], expected, actual, takenBy, tried)) {
                    takenBy[i] = wanted;
                    return true;
                }
            }
        }
        return false;
    }
}
