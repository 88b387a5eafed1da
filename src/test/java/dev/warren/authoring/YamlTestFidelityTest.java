package dev.warren.authoring;

import static dev.warren.authoring.Workspace.route;
import static dev.warren.authoring.Workspace.to;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.warren.authoring.testing.Result;
import dev.warren.authoring.testing.Result.Outcome;
import dev.warren.testing.Ports;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A route does in a YAML test what it does on a broker. Each case sends {@code {"a":1}} to the route {@code r}. */
class YamlTestFidelityTest {
    private static final String IN = "spring-rabbitmq:default?queues=in";
    private static final String OUT = "spring-rabbitmq:default?routingKey=out";
    private static final String SERVER = "spring-rabbitmq:default?routingKey=server";
    private static final String JSON = "{unmarshal: {json: {}}}, ";
    private static final String BOOM = "{throwException: {exceptionType: java.io.IOException, message: boom}}";
    private static final String OTHERS =
            route("server", "spring-rabbitmq:default?queues=server&exchangePattern=InOut", answer("answer"))
                    + route("broken", "spring-rabbitmq:default?queues=broken&exchangePattern=InOut", BOOM)
                    + route("sink", "spring-rabbitmq:default?queues=out", "{log: '${body}'}")
                    + route("keys", "spring-rabbitmq:any?exchangeType=fanout", log("CamelSpringRabbitmqRoutingKey"))
                    + route("boom", "direct:boom", BOOM)
                    + route("out", "direct:out", to(OUT))
                    + route("seda", "seda:answer", answer("answer"));
    private static final String ONE_OUT = "expect: [{route: sink, count: 1}]";

    @TempDir
    Path root;

    private static String answer(String text) {
        return "{setBody: {constant: '" + text + "'}}";
    }

    private static String log(String header) {
        return "{log: '${header." + header + "}'}";
    }

    private static String grouped(String completion, String steps) {
        return "{aggregate: {correlationExpression: {constant: a}, " + completion + ", aggregationStrategy:"
                + " '#class:org.apache.camel.processor.aggregate.UseLatestAggregationStrategy', steps: [" + steps
                + "]}}";
    }

    private static String catching(String steps) {
        return "{doTry: {steps: [%s], doCatch: [{exception: [dev.warren.amqp.BrokerException], steps: [%s]}]}}, "
                .formatted(steps, to(OUT));
    }

    private Result run(String from, String steps, String input, String rest) {
        Workspace workspace = new Workspace(root);
        workspace.properties().put("warren.broker", "amqp://127.0.0.1:" + Ports.free());
        return workspace
                .save("r.yaml", route("r", from, steps) + OTHERS)
                .save(
                        "r.test.yaml",
                        "- {test: t, timeout: 1m, send: [{route: r, body: '{\"a\":1}', %s}], %s}"
                                .formatted(input, rest))
                .test()
                .get(0);
    }

    static Stream<Arguments> failsAsOnABroker() {
        return Stream.of(
                arguments("has no body", IN, "{setBody: {header: absent}}, " + to(OUT)),
                arguments("LinkedHashMap cannot be published", IN, JSON + to(OUT)),
                arguments("LinkedHashMap cannot be published", IN + "&exchangePattern=InOut", JSON),
                arguments("exchangePattern=InOnly", "platform-http:/jobs", to(OUT)),
                arguments("boom", IN, "{wireTap: {uri: 'direct:boom'}}"),
                arguments("cannot be published", IN, JSON + "{wireTap: {uri: '" + OUT + "'}}"),
                arguments("boom", IN, grouped("completionSize: 1", BOOM)),
                arguments("Rollback", IN, "{rollback: {markRollbackOnly: true}}"));
    }

    @ParameterizedTest
    @MethodSource
    void failsAsOnABroker(String words, String from, String steps) {
        Result unexpected = run(from, steps, "", "expect: [{route: r, count: 1}]");

        assertThat(unexpected.outcome()).isEqualTo(Outcome.FAILED);
        assertThat(unexpected.details().get(0)).contains(words);
        assertThat(run(from, steps, "failure: '" + words + "'", "").details()).isEmpty();
    }

    static Stream<Arguments> worksAsOnABroker() {
        String key = "{setHeader: {name: key, constant: 'a&b+c d'}}, ";
        return Stream.of(
                arguments(IN, "{setBody: {header: absent}}, " + to(OUT + "&allowNullBody=true"), "", ONE_OUT),
                arguments(
                        IN,
                        JSON + "{marshal: {json: {}}}, " + to(OUT),
                        "",
                        "expect: [{route: sink, logs: ['{\"a\":1}']}]"),
                arguments("platform-http:/jobs", to(OUT + "&exchangePattern=InOnly"), "", ONE_OUT),
                arguments("platform-http:/jobs", to(SERVER), "reply: answer", ""),
                arguments(IN + "&exchangePattern=InOut", to(OUT), "", ONE_OUT),
                arguments(IN, "{enrich: {constant: 'direct:out'}}", "", ONE_OUT),
                arguments(IN, "{wireTap: {uri: 'direct:out'}}", "", ONE_OUT),
                arguments(IN, "{toD: {uri: '" + OUT + "&confirmTimeout=${body.length}s', cacheSize: -1}}", "", ONE_OUT),
                arguments(
                        IN,
                        "{split: {tokenize: ':', steps: [" + to(OUT) + "]}}",
                        "",
                        "expect: [{route: sink, count: 2}]"),
                arguments(
                        IN,
                        catching(to("spring-rabbitmq:default?routingKey=broken&exchangePattern=InOut")),
                        "",
                        ONE_OUT),
                arguments(
                        IN,
                        catching(to(SERVER)),
                        "",
                        "stub: [{endpoint: '" + SERVER + "', failure: nack}], " + ONE_OUT),
                arguments("timer:t", "{enrich: {constant: '" + SERVER + "'}}", "reply: answer", ""),
                arguments("timer:t", to("seda:answer?exchangePattern=InOut"), "reply: answer", ""),
                arguments(
                        "timer:t",
                        answer("server")
                                + ", {toD: {uri: 'spring-rabbitmq:default?routingKey=${body}', pattern: InOut}}",
                        "reply: answer",
                        ""),
                arguments(
                        IN,
                        key + "{toD: 'spring-rabbitmq:any?routingKey=${header.key}'}",
                        "",
                        "expect: [{route: keys, logs: ['a&b+c d']}]"),
                arguments(
                        IN,
                        JSON + to("log:seen") + ", {setBody: {simple: '${body.clear}'}}",
                        "",
                        "expect: [{endpoint: 'log:seen', messages: ['{a=1}']}]"));
    }

    @ParameterizedTest
    @MethodSource
    void worksAsOnABroker(String from, String steps, String input, String rest) {
        Result result = run(from, steps, input, rest);

        assertThat(result.details()).isEmpty();
        assertThat(result.outcome()).isEqualTo(Outcome.PASSED);
    }
}
