package dev.warren.authoring;

import static dev.warren.authoring.Workspace.route;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.warren.authoring.testing.JUnitXml;
import dev.warren.authoring.testing.Result;
import dev.warren.authoring.testing.Result.Outcome;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.stream.Stream;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.xml.sax.InputSource;

class YamlTestsTest {
    private static final String ROUTES = route(
                    "parts",
                    "spring-rabbitmq:default?queues=in",
                    "{split: {tokenize: ' ', steps: [{setHeader: {name: n, simple: '${header.CamelSplitIndex}'}},"
                            + " {toD: 'spring-rabbitmq:out?routingKey=${body}'}]}}")
            + route("save", "direct:save", "{to: 'file:{{out:nowhere}}'}, {to: 'direct:shout'}")
            + route("poll", "direct:poll", "{pollEnrich: {constant: 'file:in'}}")
            + route("tap", "direct:tap", "{wireTap: {uri: 'direct:save'}}")
            + route("slow", "direct:slow", "{delay: {constant: 60000, asyncDelayed: false}}")
            + route("anywhere", "direct:anywhere", "{toD: 'file:${body}'}")
            + route(
                    "pairs",
                    "direct:pairs",
                    "{aggregate: {correlationExpression: {constant: a}, completionTimeout: 50,"
                            + " completionTimeoutCheckerInterval: 20, aggregationStrategy:"
                            + " '#class:org.apache.camel.processor.aggregate.StringAggregationStrategy',"
                            + " steps: [{to: 'log:pairs'}]}}");
    private static final String SEND = "send: [{route: parts, body: a b}], ";
    private static final String OUT = SEND + "expect: [{endpoint: 'spring-rabbitmq:out', ";

    private Workspace workspace;

    @BeforeEach
    void writeRoutes(@TempDir Path root) {
        workspace = new Workspace(root)
                .save("r.camel.yaml", ROUTES)
                .save("shout.yaml", route("shout", "direct:shout", "{setBody: {simple: '${body}!'}}"));
    }

    private Result run(String test) {
        return workspace.save("r.test.yaml", "- {test: t, " + test + "}").test().get(0);
    }

    static Stream<String> passes() {
        return Stream.of(
                OUT + "messages: [a, {body: b, headers: {n: 1}}]}]",
                OUT + "order: any, messages: [{headers: {n: 1}}, a]}]",
                "send: [{route: parts, body: a a}], expect: [{endpoint: 'spring-rabbitmq:out', order: any,"
                        + " messages: [a, {headers: {n: 0}}]}]",
                SEND + "expect: [{endpoint: 'spring-rabbitmq:out?routingKey=b', count: 1}]",
                "send: [{endpoint: 'spring-rabbitmq:default?queues=in', body: a}], expect: [{route: parts, count: 1}]",
                "send: [{endpoint: 'direct:save', body: a, reply: a!}]",
                "send: [{route: save, body: a}], expect: [{endpoint: 'direct:shout', messages: [a]}]",
                "stub: [{endpoint: 'direct:shout', reply: hush}], send: [{route: save, body: a, reply: hush}]",
                "stub: [{endpoint: 'file:nowhere', failure: disk full}], send: [{route: save, failure: disk full}]",
                "stub: [{endpoint: 'file:in', reply: text}], send: [{route: poll, reply: text}]",
                "send: [{route: tap, body: a}], expect: [{endpoint: 'file:nowhere', messages: [a]}]",
                "send: [{route: pairs, body: a}], expect: [{endpoint: 'log:pairs', messages: [a]}]");
    }

    @ParameterizedTest
    @MethodSource
    void passes(String test) {
        Result result = run(test);

        assertThat(result.details()).isEmpty();
        assertThat(result.outcome()).isEqualTo(Outcome.PASSED);
    }

    static Stream<Arguments> failsWithExpectedAgainstActual() {
        return Stream.of(
                arguments(OUT + "messages: [b, a]}]", "expected: [\"b\", \"a\"] actual: [\"a\", \"b\"]"),
                arguments(OUT + "messages: [a]}]", "actual: [\"a\", \"b\"]"),
                arguments(OUT + "order: any, messages: [a, a]}]", "actual: [\"a\", \"b\"]"),
                arguments(OUT + "messages: [a, {headers: {n: 2}}]}]", "\"b\" with {n=1}"),
                arguments(OUT + "count: 0}]", "expected: 0 actual: 2"),
                arguments("stub: [{endpoint: 'spring-rabbitmq:out', reply: x}], " + OUT + "count: 2}]", "is no call"),
                arguments(SEND + "timeout: 200ms, expect: [{route: parts, logs: [x]}]", "expected: [\"x\"] actual: []"),
                arguments("send: [{route: save, body: a, reply: b}]", "expected: \"b\" actual: \"a!\""),
                arguments("send: [{route: save, failure: full}]", "actual: no failure"),
                arguments("send: [{route: tap, body: a}], expect: [{endpoint: 'file:nowhere', count: 0}]", "actual: 1"),
                arguments(
                        "stub: [{endpoint: 'spring-rabbitmq:out', failure: nack}], " + OUT + "count: 2}]",
                        "expected: no failure actual: dev.warren.amqp.BrokerException: Cannot send to"
                                + " spring-rabbitmq:out?routingKey=b: nack"),
                arguments("timeout: 200ms, send: [{route: slow, reply: x}]", "not done within its timeout"));
    }

    @ParameterizedTest
    @MethodSource
    void failsWithExpectedAgainstActual(String test, String expected) {
        Result result = run(test);

        assertThat(String.join(" ", result.details()).replaceAll("\\s+", " ")).contains("r.test.yaml:1:", expected);
        assertThat(result.outcome()).isEqualTo(Outcome.FAILED);
    }

    static Stream<Arguments> isAnError() {
        return Stream.of(
                arguments("send: [{route: parts}]", "this test expects nothing"),
                arguments(SEND + "expect: []", "this test expects nothing"),
                arguments(SEND + "expect: [{route: parts}]", "this expects nothing"),
                arguments("expect: [{route: parts, count: 0}]", "this test sends nothing"),
                arguments(OUT + "cuont: 1}]", "did you mean 'count'?"),
                arguments(SEND + "expect: [{endpoint: 'spring-rabbitmq:otu', count: 0}]", "have no endpoint"),
                arguments("stub: [{endpoint: 'direct:nope'}], " + OUT + "count: 2}]", "have no endpoint 'direct:nope'"),
                arguments("send: [{route: prats, reply: a}]", "have no route 'prats'; did you mean 'parts'?"),
                arguments("send: [{endpoint: 'spring-rabbitmq:default?queues=x', reply: a}]", "have no input"),
                arguments("send: [{route: parts, reply: a}]", "this route does not reply"));
    }

    @ParameterizedTest
    @MethodSource
    void isAnError(String test, String expected) {
        Result result = run(test);

        assertThat(result.details()).singleElement().asString().contains("r.test.yaml:1:", expected);
        assertThat(result.outcome()).isEqualTo(Outcome.ERROR);
    }

    @Test
    void writesNoFileEvenToAComputedUri() {
        Path out = workspace.root().resolve("out");

        Result result = run("properties: {out: '%s'}, send: [{route: save, body: a}, {route: anywhere, body: '%1$s'}],"
                        .formatted(out)
                + " expect: [{endpoint: 'file:{{out}}', count: 2}]");

        assertThat(result.details()).isEmpty();
        assertThat(out).doesNotExist();
    }

    @Test
    void writesJUnitXmlThatKeepsMarkupAsText() throws Exception {
        workspace.save("r.test.yaml", """
                - {test: good, send: [{route: save, body: a, reply: a!}]}
                - {test: "<bad> & \\a", send: [{route: save, body: "]]> password=hunter2", reply: b}]}
                - {test: empty}
                """);
        String summary =
                "concat(//@tests, //@failures, //@errors, //testcase[failure]/@name, contains(//failure, ']]> password=xxxxxx'))";

        InputSource xml = new InputSource(new StringReader(JUnitXml.of(workspace.test())));

        assertThat(XPathFactory.newDefaultInstance().newXPath().evaluate(summary, xml))
                .isEqualTo("311<bad> & ?true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hello  | deliveryMode:                  | routingKey: helo\\n              deliveryMode:
            work   | deliveryMode:                  | routingKey: task\\n              deliveryMode:
            fanout | mandatory:                     | routingKey: key\\n              mandatory:
            direct | header: severity               | constant: info
            direct | {{direct.alerts.bindings}}     | warning
            topic  | header: key                    | constant: kern.info
            topic  | {{topic.alerts.bindings}}      | *.critical
            rpc    | routingKey: "{{rpc.queue}}"    | routingKey: rpc
            """)
    void aWrongKeyInAScenarioFailsItsTests(String scenario, String right, String wrong, @TempDir Path root)
            throws IOException {
        Workspace shipped = new Workspace(root);
        Properties properties = new Properties();
        try (Reader reader = Files.newBufferedReader(Path.of("application.properties"))) {
            properties.load(reader);
        }
        properties.forEach((key, value) -> shipped.properties().put(key.toString(), value.toString()));
        String routes = Files.readString(Path.of("routes", scenario + ".camel.yaml"));
        shipped.save("s.test.yaml", Files.readString(Path.of("routes", scenario + ".test.yaml")));
        assertThat(shipped.save("s.yaml", routes).test()).map(Result::outcome).containsOnly(Outcome.PASSED);

        shipped.save("s.yaml", routes.replace(right, wrong.translateEscapes()));

        assertThat(shipped.check()).noneMatch(problem -> problem.contains(": error: "));
        assertThat(shipped.test()).anyMatch(result -> result.outcome() != Outcome.PASSED);
    }
}
