package dev.warren.authoring;

import static dev.warren.authoring.Running.soon;
import static dev.warren.authoring.Workspace.route;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.warren.authoring.source.Source;
import dev.warren.testing.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.NamedNode;
import org.apache.camel.Processor;
import org.apache.camel.Route;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.spi.TransactedPolicy;
import org.apache.camel.support.processor.DefaultExchangeFormatter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Live editing of routes that need no broker. */
class ReloadTest {
    private Path root;
    private Workspace workspace;
    private Running running;

    private static String answering(String id, String answer) {
        return route(id, "direct:" + id, "{setBody: {constant: " + answer + "}}");
    }

    private static String bean(int value) {
        return "- beans: [{name: total, type: %s, constructors: {0: %d}}]\n"
                .formatted(AtomicInteger.class.getName(), value);
    }

    @BeforeEach
    void run(@TempDir Path folder) {
        root = folder;
        workspace = new Workspace(root).save("a.yaml", answering("a", "one")).save("b.yaml", answering("b", "bee"));
        running = new Running(
                workspace,
                context -> Unchecked.run(() -> RouteBuilder.addRoutes(
                        context, java -> java.from("direct:java").id("java").setBody(java.constant("bean")))));
    }

    @AfterEach
    void stop() {
        running.close();
    }

    @Test
    void anEditChangesOnlyThatFilesRoutes() {
        List<Route> others = List.of(running.context.getRoute("b"), running.context.getRoute("java"));

        running.saveAndAwait("a.yaml", "a", answering("a", "two"));

        assertThat(running.ask("a")).isEqualTo("two");
        assertThat(running.context.getRoutes()).containsAll(others);
        assertThat(running.routes.sourceOf("a")).map(Source::name).hasValue(root + "/a.yaml");
    }

    @Test
    void aNewCommentRestartsNothing() {
        Route before = running.context.getRoute("a");

        running.saveAndAwait("a.yaml", "a", "# note\n" + answering("a", "one"));

        assertThat(running.context.getRoute("a")).isSameAs(before);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a    | [                                           | expected
            a    | {to: "nope:x"}                              | 'nope'
            a    | {to: "log:x?levl=INFO"}                     | 'level'
            a    | {to: "xslt:absent.xsl"}                     | absent.xsl
            a    | {log: "${bdy}"}                             | bdy
            b    | {log: x}                                    | duplicate route id
            java | {log: x}                                    | a Java route
            """)
    void aBrokenEditLeavesTheOldRoutesAndTheNextSaveWorks(String id, String steps, String words) {
        workspace.save("a.yaml", "\n" + route(id, "direct:a", steps) + answering("extra", "x"));

        assertThat(running.awaitError("a.yaml", words)).matches("a.yaml:[23]:.*");
        running.awaitRoutes("a", "b", "java");
        assertThat(running.ask("a")).isEqualTo("one");

        running.saveAndAwait("a.yaml", "a", answering("a", "two"));
        assertThat(running.ask("a")).isEqualTo("two");
        soon().until(() -> running.routes.errors().isEmpty());
    }

    @Test
    void addedRenamedAndDeletedFilesAndRoutesFollow() throws IOException {
        workspace.save("new/deep/c.yml", answering("c", "sea") + "- from: {uri: 'direct:d', steps: [{log: d}]}");
        running.awaitRoutes("a", "b", "c", "new-deep-c-2", "java");

        workspace.save("new/deep/c.yml", answering("renamed", "sea"));
        running.awaitRoutes("a", "b", "renamed", "java");

        Files.move(root.resolve("new"), root.resolve("moved"));
        soon().until(() ->
                running.routes.sourceOf("renamed").orElseThrow().name().contains("moved/deep"));
        assertThat(running.ask("renamed")).isEqualTo("sea");

        Files.delete(root.resolve("a.yaml"));
        workspace.save("b.yaml", "# nothing for now\n");
        running.awaitRoutes("renamed", "java");
    }

    @Test
    void filesThatOnlyWorkTogetherMayBeSavedInAnyOrder() {
        String both = answering("b", "bee") + answering("a", "moved");
        workspace.save("b.yaml", both);
        running.awaitError("b.yaml", "duplicate route id 'a'");

        workspace.save("a.yaml", route("caller", "direct:caller", "{to: 'direct:a'}"));

        running.awaitLive("a", both);
        assertThat(running.ask("caller")).isEqualTo("moved");
    }

    @Test
    void aBrokenFileDoesNotHoldUpAnother() {
        workspace.save("a.yaml", route("a", "direct:a", "{lgo: x}"));

        running.saveAndAwait("b.yaml", "b", answering("b", "two"));

        running.awaitError("a.yaml", "lgo");
        assertThat(running.ask("a") + running.ask("b")).isEqualTo("onetwo");
    }

    @Test
    void anEmptyOrOversizedFileIsNoDeletion() throws IOException {
        Files.writeString(root.resolve("a.yaml"), "");
        running.awaitError("a.yaml", "empty");
        Files.writeString(root.resolve("a.yaml"), "#".repeat(Source.MAX_BYTES + 1));
        running.awaitError("a.yaml", "limit");
        assertThat(running.ask("a")).isEqualTo("one");

        Files.writeString(root.resolve("a.yaml"), answering("a", "two"));
        running.awaitLive("a", answering("a", "two"));
    }

    @Test
    void followsTheLinkThatKubernetesSwaps() throws IOException {
        Files.createSymbolicLink(root.resolve("map.yaml"), Path.of("..data/map.yaml"));
        for (String version : List.of("one", "two")) {
            workspace.save(".." + version + "/map.yaml", answering("map", version));
            Path link = Files.createSymbolicLink(root.resolve("..data_tmp"), Path.of(".." + version));
            Files.move(link, root.resolve("..data"), StandardCopyOption.ATOMIC_MOVE);

            running.awaitLive("map", answering("map", version));
            assertThat(running.ask("map")).isEqualTo(version);
        }
    }

    @Test
    void aBeanKeepsItsStateUntilItChangesAndThenItsUsersFollow() {
        String next = "{bean: {ref: total, method: incrementAndGet}}";
        running.saveAndAwait("a.yaml", "a", bean(10) + route("a", "direct:a", next));
        running.saveAndAwait("c.yaml", "c", route("c", "direct:c", "{setBody: {simple: '${bean:total.get}'}}"));
        assertThat(running.ask("a") + running.ask("c")).isEqualTo("1111");
        Route bystander = running.context.getRoute("b");

        running.saveAndAwait("a.yaml", "a", bean(10) + route("a", "direct:a", "{log: x}, " + next));
        assertThat(running.ask("a")).isEqualTo("12");

        running.saveAndAwait("a.yaml", "a", bean(50) + route("a", "direct:a", next));
        assertThat(running.ask("a") + running.ask("c")).isEqualTo("5151");
        assertThat(running.context.getRoute("b")).isSameAs(bystander);

        workspace.save("a.yaml", route("a", "direct:a", next));
        running.awaitError("a.yaml", "there is no bean 'total'");
    }

    @Test
    void aBeanThatCannotBeMadeLeavesTheOldOne() {
        String user = route("a", "direct:a", "{bean: {ref: total, method: get}}");
        running.saveAndAwait("a.yaml", "a", bean(10) + user);

        workspace.save("a.yaml", bean(20).replace("}}]", "}, properties: {colour: red}}]") + user);

        assertThat(running.awaitError("a.yaml", "colour")).startsWith("a.yaml:1:");
        assertThat(running.ask("a")).isEqualTo("10");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            - errorHandler: {deadLetterChannel: {deadLetterUri: "direct:b"}}
            - routeConfiguration: {errorHandler: {deadLetterChannel: {deadLetterUri: "direct:b"}}}
            - routeConfiguration: {onException: [{onException: {exception: [java.lang.Exception], handled: {constant: "true"}, steps: [{to: "direct:b"}]}}]}
            """)
    void anErrorHandlerComesAndGoesWithItsFile(String handler) throws IOException {
        running.saveAndAwait(
                "a.yaml", "a", route("a", "direct:a", "{throwException: {exceptionType: java.io.IOException}}"));

        running.saveAndAwait("errors.yaml", "e", handler + "\n" + answering("e", "e"));
        assertThat(running.ask("a")).isEqualTo("bee");

        Files.delete(root.resolve("errors.yaml"));
        soon().until(() -> running.routes.sourceOf("e").isEmpty());
        assertThatThrownBy(() -> running.ask("a")).hasCauseInstanceOf(IOException.class);
    }

    @Test
    void routesFollowTheirTemplate() {
        String template = """
                - routeTemplate:
                    id: greeter
                    parameters: [{name: who}]
                    from: {uri: "direct:{{who}}", steps: [{setBody: {constant: "%s {{who}}"}}]}
                """;
        workspace.save("template.yaml", template.formatted("Hello"));
        running.saveAndAwait(
                "c.yaml",
                "c",
                "- templatedRoute: {routeId: c, routeTemplateRef: greeter, parameters: [{name: who, value: ann}]}\n");
        assertThat(running.ask("ann")).isEqualTo("Hello ann");

        workspace.save("template.yaml", template.formatted("Bye"));

        soon().until(() -> running.ask("ann").equals("Bye ann"));
    }

    @Test
    void workFromOtherFilesGetsThroughAChainOfRoutesThatIsBeingReplaced() {
        List<String> seen = new CopyOnWriteArrayList<>();
        running.context.getRegistry().bind("seen", (Processor)
                exchange -> seen.add(exchange.getProperty(Exchange.TIMER_COUNTER, String.class) + " "
                        + exchange.getMessage().getBody()));
        String chain = route("last", "direct:last", "{setBody: {constant: v%d}}, {process: {ref: seen}}")
                + route("a", "direct:a", "{delay: {constant: 5, asyncDelayed: false}}, {to: 'direct:last'}");
        running.saveAndAwait("a.yaml", "a", chain.formatted(0));
        workspace.save(
                "timer.yaml", route("timer", "timer:t?period=1&delay=0&includeMetadata=true", "{to: 'direct:a'}"));

        for (int version = 1; version <= 8; version++) {
            String suffix = " v" + version;
            running.saveAndAwait("a.yaml", "a", chain.formatted(version));
            soon().until(() -> seen.stream().anyMatch(line -> line.endsWith(suffix)));
        }

        List<String> lines = List.copyOf(seen);
        for (int i = 0; i < lines.size(); i++) {
            assertThat(lines.get(i)).startsWith((i + 1) + " v");
        }
    }

    @Test
    void sendersOnManyThreadsMeetOnlyRoutesThatAreInEffect() throws Exception {
        String chain = route("a", "direct:a", "{setBody: {constant: v%d}}, {to: 'direct:last'}")
                + route("last", "direct:last", "{setBody: {simple: '${body} v%1$d'}}");
        running.saveAndAwait("a.yaml", "a", chain.formatted(0));
        Set<String> answers = ConcurrentHashMap.newKeySet();
        AtomicBoolean sending = new AtomicBoolean(true);
        ExecutorService threads = Executors.newCachedThreadPool();
        List<Future<?>> senders = Stream.<Future<?>>generate(() -> threads.submit(() -> {
                    while (sending.get()) {
                        answers.add(running.ask("a"));
                        Thread.yield();
                    }
                }))
                .limit(3)
                .toList();
        try {
            soon().until(() -> answers.contains("v0 v0"));
            workspace.save("a.yaml", chain.formatted(9) + route("more", "direct:more", "{to: 'xslt:absent.xsl'}"));
            running.awaitError("a.yaml", "absent.xsl");
            for (int version = 1; version <= 2; version++) {
                String answer = "v%d v%1$d".formatted(version);
                running.saveAndAwait("a.yaml", "a", chain.formatted(version));
                soon().until(() -> answers.contains(answer) || senders.stream().anyMatch(Future::isDone));
            }
        } finally {
            sending.set(false);
            threads.shutdown();
        }

        for (Future<?> sender : senders) {
            sender.get();
        }
        assertThat(answers).containsOnly("v0 v0", "v1 v1", "v2 v2");
    }

    private static String unnamed(String name, String answer) {
        return "- from: {uri: 'direct:%s', steps: [{setBody: {constant: %s}}]}\n".formatted(name, answer);
    }

    @Test
    void aRouteWithoutAnIdIsNamedAfterItsPathAndKeepsItsNumber() {
        workspace.save("eu/orders.yaml", unnamed("eu", "one")).save("us/orders.yaml", unnamed("us", "one"));
        running.awaitRoutes("a", "b", "java", "eu-orders-1", "us-orders-1");

        running.saveAndAwait("eu/orders.yaml", "eu-orders-1", unnamed("new", "one") + unnamed("eu", "two"));

        assertThat(running.context.getRoute("eu-orders-1").getEndpoint().getEndpointUri())
                .isEqualTo("direct://eu");
        running.awaitRoutes("a", "b", "java", "eu-orders-1", "eu-orders-2", "us-orders-1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {lgo: x} | lgo
            [        | expected
            """)
    void aFileThatIsRenamedWithATypoRunsOnUntilItIsMended(String steps, String words) throws IOException {
        running.rename("a.yaml", "c.yaml", route("a", "direct:a", steps));
        running.awaitError("c.yaml", words);
        running.saveAndAwait("b.yaml", "b", answering("b", "later"));

        running.awaitRoutes("a", "b", "java");
        assertThat(running.ask("a")).isEqualTo("one");

        running.saveAndAwait("c.yaml", "a", answering("a", "two"));
        assertThat(running.ask("a")).isEqualTo("two");
    }

    @Test
    void aDeletionGoesAheadWhenTheBrokenFileThatCameWithItGoesToo() throws IOException {
        running.rename("a.yaml", "c.yaml", "- from: [");
        running.awaitError("c.yaml", "expected");

        Files.delete(root.resolve("c.yaml"));

        running.awaitRoutes("b", "java");
    }

    @Test
    void aChangeToABeanThatAComponentHoldsNeedsARestart() {
        String text = "- beans: [{name: format, type: %s, properties: {maxChars: %%d}}]\n"
                        .formatted(DefaultExchangeFormatter.class.getName())
                + route("a", "direct:a", "{to: 'log:a'}");
        running.saveAndAwait("a.yaml", "a", text.formatted(10));

        workspace.save("a.yaml", text.formatted(20));

        assertThat(running.awaitError("a.yaml", "restart"))
                .startsWith("a.yaml:1:")
                .contains("'format'", "'log'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            - interceptSendToEndpoint: {uri: "log:a", steps: [{to: "direct:%s"}]}
            - routeConfiguration: {interceptSendToEndpoint: [{interceptSendToEndpoint: {uri: "log:a", steps: [{to: "direct:%s"}]}}]}
            """)
    void anInterceptorOfEndpointsOutlastsItsRoutesAndChangesOnlyAtARestart(String interceptor) {
        String route = "\n" + route("a", "direct:a", "{to: 'log:a'}");
        running.saveAndAwait("a.yaml", "a", interceptor.formatted("b") + route);
        assertThat(running.ask("a")).isEqualTo("bee");
        running.saveAndAwait("a.yaml", "a", interceptor.formatted("b") + route.replace("[", "[{log: x}, "));
        assertThat(running.ask("a")).isEqualTo("bee");

        workspace.save("a.yaml", "\n" + interceptor.formatted("java") + route);
        running.awaitError("a.yaml", "a.yaml:2:");
        workspace.save("a.yaml", route);

        assertThat(running.awaitError("a.yaml", "a.yaml:1:1")).contains("'interceptSendToEndpoint' needs a restart");
        assertThat(running.ask("a")).isEqualTo("bee");
    }

    @Test
    void aRouteThatCannotStartIsNamedOnce() {
        workspace.save("c.yaml", route("c", "seda:x", "{log: x}") + route("d", "seda:x", "{log: x}"));

        assertThat(running.awaitError("c.yaml", "cannot start")).contains("cannot start: Multiple consumers");
    }

    @Test
    void aTransactedRouteFollowsThePolicyThatItFindsByType() {
        String policy =
                "- beans: [{name: policy, type: '%s', constructors: {0: %%s}}]\n".formatted(Stamp.class.getName())
                        + answering("p", "p");
        running.saveAndAwait("p.yaml", "p", policy.formatted("old"));
        running.saveAndAwait("a.yaml", "a", route("a", "direct:a", "{transacted: {steps: [{log: x}]}}"));

        running.saveAndAwait("p.yaml", "p", policy.formatted("new"));

        assertThat(running.ask("a")).isEqualTo("new");
    }

    /** A policy that answers with its text. */
    public record Stamp(String text) implements TransactedPolicy {
        @Override
        public void beforeWrap(Route route, NamedNode definition) {}

        @Override
        public Processor wrap(Route route, Processor processor) {
            return exchange -> exchange.getMessage().setBody(text);
        }
    }

    @Test
    void aTimerWithNoDelayFiresOnAfterAReloadThatTimedOut() {
        running.context.getShutdownStrategy().setTimeout(1);
        AtomicInteger fired = new AtomicInteger();
        CompletableFuture<Boolean> release = new CompletableFuture<>();
        running.context.getRegistry().bind("gate", (Processor) exchange -> {
            fired.incrementAndGet();
            release.join();
        });
        String timer = route("t", "timer:t?delay=-1", "{process: {ref: gate}}");
        try {
            running.saveAndAwait("t.yaml", "t", timer);
            soon().until(() -> fired.get() == 1);

            workspace.save("t.yaml", timer.replace("steps: [", "steps: [{log: x}, "));
            running.awaitError("t.yaml", "still working");
        } finally {
            release.complete(true);
        }

        soon().until(() -> fired.get() > 2);
    }
}
