package dev.warren.authoring.testing;

import dev.warren.authoring.source.InvalidFileException;
import dev.warren.authoring.source.Nodes;
import dev.warren.authoring.source.Position;
import dev.warren.authoring.source.Source;
import dev.warren.authoring.source.Spelling;
import dev.warren.authoring.source.Yaml;
import dev.warren.authoring.testing.TestCase.Expectation;
import dev.warren.authoring.testing.TestCase.Input;
import dev.warren.authoring.testing.TestCase.Stub;
import dev.warren.authoring.testing.TestCase.Target;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.camel.util.TimeUtils;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** Reads a test file. It refuses whatever it does not know, since a key that is ignored is a check that cannot fail. */
final class TestReader {

    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);

    private TestReader() {}

    /** The file's tests, each still to be {@link #read}. */
    static List<Node> split(Source source) {
        List<Node> tests = Yaml.parse(source).map(Nodes::items).orElse(List.of());
        if (tests.isEmpty()) {
            throw new InvalidFileException(
                    Position.startOf(source.name()), "a test file is a list: start each test with '- test: its name'");
        }
        return tests;
    }

    static String name(Node test) {
        return Nodes.value(test, "test")
                .map(Nodes::text)
                .orElse("line " + Position.of(test).line());
    }

    static TestCase read(Node node) {
        allow(node, "test", "properties", "timeout", "stub", "send", "expect");
        TestCase test = new TestCase(
                node,
                texts(node, "properties"),
                Nodes.value(node, "timeout").map(TestReader::duration).orElse(DEFAULT_TIMEOUT),
                list(node, "stub", TestReader::stub).orElse(List.of()),
                list(node, "send", TestReader::input).orElse(List.of()),
                list(node, "expect", TestReader::expectation).orElse(List.of()));
        if (test.inputs().isEmpty()) {
            throw new InvalidFileException(node, "this test sends nothing; add 'send'");
        }
        if (test.expectations().isEmpty()
                && test.inputs().stream().allMatch(input -> input.reply() == null && input.failure() == null)) {
            throw new InvalidFileException(node, "this test expects nothing; add 'expect', or a 'reply' or 'failure'");
        }
        return test;
    }

    private static Input input(Node node) {
        allow(node, "route", "endpoint", "body", "headers", "reply", "failure");
        requireOne(node, false, "reply", "failure");
        return new Input(
                target(node),
                message(node),
                Nodes.value(node, "reply").map(TestReader::sample).orElse(null),
                text(node, "failure").orElse(null));
    }

    private static Stub stub(Node node) {
        allow(node, "endpoint", "reply", "failure");
        requireOne(node, false, "reply", "failure");
        return new Stub(
                target(node),
                Nodes.value(node, "reply").map(TestReader::sample).orElse(new Sample(null, Map.of())),
                text(node, "failure").orElse(null));
    }

    private static Expectation expectation(Node node) {
        allow(node, "route", "endpoint", "count", "messages", "logs", "order");
        String order = text(node, "order").orElse("exact");
        if (!List.of("exact", "any").contains(order)) {
            throw new InvalidFileException(Nodes.value(node, "order").orElse(node), "'order' is 'exact' or 'any'");
        }
        requireOne(node, false, "count", "messages");
        Expectation expectation = new Expectation(
                target(node),
                Nodes.value(node, "count").map(TestReader::count).orElse(null),
                list(node, "messages", TestReader::sample).orElse(null),
                list(node, "logs", line -> Sample.of(text(line))).orElse(null),
                order.equals("any"));
        if (expectation.count() == null && expectation.messages() == null && expectation.logs() == null) {
            throw new InvalidFileException(node, "this expects nothing; add 'count', 'messages' or 'logs'");
        }
        if (expectation.logs() != null && !expectation.target().isRoute()) {
            throw new InvalidFileException(node, "'logs' goes with 'route', not with 'endpoint'");
        }
        return expectation;
    }

    private static Target target(Node node) {
        requireOne(node, true, "route", "endpoint");
        Optional<Node> route = Nodes.value(node, "route");
        Node name = route.or(() -> Nodes.value(node, "endpoint")).orElseThrow();
        return new Target(name, route.isPresent(), text(name));
    }

    /** A body alone, or a body and headers. */
    private static Sample sample(Node node) {
        if (node instanceof ScalarNode) {
            return Sample.of(text(node));
        }
        allow(node, "body", "headers");
        Sample sample = message(node);
        if (sample.isEmpty()) {
            throw new InvalidFileException(node, "give a 'body', 'headers' or both");
        }
        return sample;
    }

    private static Sample message(Node node) {
        return new Sample(text(node, "body").orElse(null), texts(node, "headers"));
    }

    private static int count(Node node) {
        if (!text(node).matches("\\d{1,9}")) {
            throw new InvalidFileException(node, "'count' is a whole number, 0 or more");
        }
        return Integer.parseInt(text(node));
    }

    private static Duration duration(Node node) {
        if (!text(node).matches("[1-9]\\d{0,5}(ms|s|m)")) {
            throw new InvalidFileException(node, "'timeout' is a time such as 500ms, 30s or 2m");
        }
        return TimeUtils.toDuration(text(node));
    }

    private static void allow(Node node, String... keys) {
        List<String> known = List.of(keys);
        if (!(node instanceof MappingNode)) {
            throw new InvalidFileException(node, "expected keys here, from " + known);
        }
        for (NodeTuple entry : Nodes.entries(node)) {
            String key = Nodes.key(entry);
            if (!known.contains(key)) {
                String hint = Spelling.hint(key, known);
                throw new InvalidFileException(
                        entry.getKeyNode(), "unknown key '" + key + "'" + (hint.isEmpty() ? "; use " + known : hint));
            }
        }
    }

    private static void requireOne(Node node, boolean needed, String one, String other) {
        boolean hasOne = Nodes.entry(node, one).isPresent();
        if (hasOne == Nodes.entry(node, other).isPresent() && (hasOne || needed)) {
            throw new InvalidFileException(node, "give either '" + one + "' or '" + other + "'");
        }
    }

    private static <T> Optional<List<T>> list(Node parent, String key, Function<Node, T> reader) {
        return Nodes.value(parent, key).map(list -> {
            if (!(list instanceof SequenceNode)) {
                throw new InvalidFileException(list, "'" + key + "' takes a list: start each item with '- '");
            }
            return Nodes.items(list).stream().map(reader).toList();
        });
    }

    private static Map<String, String> texts(Node parent, String key) {
        Map<String, String> texts = new LinkedHashMap<>();
        Nodes.value(parent, key).ifPresent(mapping -> {
            if (!(mapping instanceof MappingNode)) {
                throw new InvalidFileException(mapping, "'" + key + "' takes names with their values");
            }
            Nodes.entries(mapping).forEach(entry -> texts.put(Nodes.key(entry), text(entry.getValueNode())));
        });
        return texts;
    }

    private static Optional<String> text(Node parent, String key) {
        return Nodes.value(parent, key).map(TestReader::text);
    }

    private static String text(Node node) {
        if (!(node instanceof ScalarNode)) {
            throw new InvalidFileException(node, "expected text here; put quotes around it");
        }
        return Nodes.text(node);
    }
}
