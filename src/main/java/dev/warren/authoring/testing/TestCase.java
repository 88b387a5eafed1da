package dev.warren.authoring.testing;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.Node;

/** One test of a test file. Each part keeps the node that it was read from. */
record TestCase(
        Node node,
        Map<String, String> properties,
        Duration timeout,
        List<Stub> stubs,
        List<Input> inputs,
        List<Expectation> expectations) {

    /** A route by its id, or else an endpoint by its URI. */
    record Target(Node node, boolean isRoute, String name) {}

    /** A message to send, and the reply or a part of the failure's text that it must get. */
    record Input(
            Target target,
            Sample message,
            @Nullable Sample reply,
            @Nullable String failure) {}

    /** What an endpoint does in place of its work. */
    record Stub(Target target, Sample reply, @Nullable String failure) {}

    /** What must arrive at an endpoint or a route, and what a route must log. */
    record Expectation(
            Target target,
            @Nullable Integer count,
            @Nullable List<Sample> messages,
            @Nullable List<Sample> logs,
            boolean anyOrder) {}
}
