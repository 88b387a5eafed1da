package dev.warren.component;

import static dev.warren.testing.BareClient.eventually;
import static dev.warren.testing.BareClient.header;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.testing.OnBothBrokers;
import dev.warren.testing.TcpProxy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.AggregationStrategies;
import org.apache.camel.support.processor.idempotent.MemoryIdempotentRepository;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The promises, through the rest of Camel. */
@OnBothBrokers
class PatternsTest extends OnBroker {
    private static final String TO_OUT = "\"spring-rabbitmq:default?queues={{out}}\"";
    private static final String ROUTE = """
            - route:
                id: pattern
                from:
                  uri: spring-rabbitmq:default?queues={{in}}
                  steps: [%s]
            - from:
                uri: direct:work
                steps: [{process: {ref: work}}, {to: OUT}]
            - from:
                uri: seda:work?pollTimeout=20
                steps: [{to: "direct:work"}]
            - from:
                uri: seda:many?multipleConsumers=true&pollTimeout=20
                steps: [{to: "direct:work"}]
            - from:
                uri: seda:many?multipleConsumers=true&pollTimeout=20
                steps: [{log: also}]
            """;
    private static final String AGGREGATE = "{aggregate: {correlationExpression: {constant: all}, completionSize: %d,"
            + " aggregationStrategy: '#join', steps: [{to: 'direct:work'}]}}";

    private final Semaphore mayWork = new Semaphore(Integer.MAX_VALUE / 2);

    @BeforeEach
    void beans() {
        bean("join", AggregationStrategies.string(","));
        step("work", message -> {
            String body = message.getMessage().getBody(String.class);
            seen.add(body);
            mayWork.acquire();
            if (body.contains("bad")) {
                throw new IllegalStateException("no good");
            }
        });
    }

    private CamelContext runSteps(String steps, String options) {
        return run(ROUTE.formatted(steps).replace("OUT", TO_OUT).replace("{{in}}", "{{in}}" + options));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{split: {tokenize: ',', steps: [{to: 'direct:work'}]}}",
                "{split: {tokenize: ',', parallelProcessing: true, steps: [{to: 'seda:work'}]}}",
                "{multicast: {steps: [{to: 'direct:work'}, {log: done}]}}",
                "{multicast: {aggregationStrategy: '#join', steps: [{log: first}, {to: 'direct:work'}, {log: last}]}}",
                "{recipientList: {constant: 'log:first,direct:work', aggregationStrategy: '#join'}}",
                "{to: 'seda:many?multipleConsumers=true'}",
                "{enrich: {expression: {constant: 'direct:work'}}}",
                "{recipientList: {constant: 'seda:work,log:done'}}",
                "{toD: 'seda:${header.missing}work'}",
                "{wireTap: {uri: 'direct:work'}}",
                "{wireTap: {uri: 'seda:work'}}",
                "{threads: {poolSize: 2}}, {to: 'direct:work'}",
                "{delay: {constant: 10, asyncDelayed: true}}, {to: 'direct:work'}",
                "{removeProperties: '*'}, {to: 'seda:work'}",
                "{aggregate: {correlationExpression: {constant: all}, completionTimeout: 50,"
                        + " completionTimeoutCheckerInterval: 20, aggregationStrategy: '#join', steps: [{to: 'seda:work'}]}}"
            })
    void aDeliveryStaysUnackedUntilAllItsWorkIsDoneAndAFailureIsKept(String steps) {
        mayWork.drainPermits();
        CamelContext camel = runSteps(steps, "&prefetchCount=1&retryDelays=none");
        client.publishAll(in, List.of("good", "bad"));
        awaitSeen(1);

        eventually().during(Duration.ofMillis(300)).until(() -> client.depth(in) == 1 && seen.size() == 1);
        mayWork.release(2);

        assertThat(client.takeText(dead)).isEqualTo("bad");
        assertThat(client.takeText(out)).isEqualTo("good");
        camel.stop();
        assertThat(Stream.of(in, out, dead).map(client::depth)).containsOnly(0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "1 | {to: OUT}",
                "1 | {to: 'direct:work'}",
                "1 | {wireTap: {uri: OUT}}",
                "1 | {delay: {simple: '${random(3)}', asyncDelayed: true}}, {to: OUT}",
                "1 | {threads: {poolSize: 4}}, {to: OUT}",
                "1 | {filter: {simple: \"${body} contains '1'\", steps: [{to: 'spring-rabbitmq:default?queues={{exchange}}'}]}}, {to: OUT}",
                "1 | {to: 'spring-rabbitmq:default?queues={{exchange}}'}, {to: OUT}",
                "1 | {throttle: {mode: ConcurrentRequests, constant: 1}}, {to: OUT}",
                "2 | {to: OUT}, {to: OUT}",
                "2 | {to: OUT}, {to: 'spring-rabbitmq:default?queues={{exchange}}'}, {to: OUT}",
                "2 | {to: 'direct:work'}, {to: OUT}",
                "2 | {multicast: {steps: [{to: OUT}, {to: OUT}]}}",
                "2 | {loop: {constant: 2, steps: [{to: OUT}]}}",
                "2 | {split: {simple: '${body},${body}', steps: [{to: OUT}]}}",
                "2 | {split: {simple: '${body},${body}', steps: [{to: 'direct:work'}]}}",
                "2 | {recipientList: {constant: 'direct:work,spring-rabbitmq:default?queues={{out}}'}}"
            })
    void publishesKeepTheOrderOfTheDeliveries(int copies, String steps) {
        runSteps(steps, "");
        client.publishAll(in, numbers(40));

        assertThat(client.takeTexts(out, 40 * copies))
                .isEqualTo(numbers(40).stream()
                        .flatMap(n -> Stream.of(n, n).limit(copies))
                        .toList());
    }

    @Test
    void aStepMayPublishThroughATemplateAndWait() {
        step("template", message -> {
            try (ProducerTemplate template = message.getContext().createProducerTemplate()) {
                template.send("direct:work", message);
                template.sendBody("direct:work", "new");
            }
        });
        runSteps("{to: 'spring-rabbitmq:default?queues={{exchange}}'}, {process: {ref: template}}", "");
        client.publishAll(in, List.of("1", "2"));

        assertThat(client.takeTexts(out, 4)).containsExactly("1", "new", "2", "new");
    }

    @Test
    void thePartsOfASplitGetDistinctIdsThatARetryRepeats() {
        runSteps(
                "{split: {tokenize: ';', steps: [{split: {tokenize: ',', steps: [{to: OUT}]}}]}}, {process: {ref: failBad}}",
                "&retryDelays=10ms");
        publish("bad,x;x,x", message().messageId("m1"));

        List<String> ids = numbers(8).stream()
                .map(n -> client.take(out).getProps().getMessageId())
                .toList();

        assertThat(ids.subList(0, 4))
                .doesNotHaveDuplicates()
                .allMatch(id -> id.startsWith("m1."))
                .isEqualTo(ids.subList(4, 8));
    }

    @Test
    void aPartThatCannotBeStoredFailsTheWhole() {
        String target = client.queue("target");
        runSteps(
                "{split: {tokenize: ',', steps: [{toD: 'spring-rabbitmq:default?routingKey=${body}'}]}}",
                "&retryDelays=none");
        client.publish(in, target + "," + out + "-missing," + target);

        assertThat(header(client.take(dead), "warren-cause")).contains(out + "-missing");
        assertThat(client.depth(target)).isEqualTo(2);
    }

    @Test
    void aStrategyThatIgnoresFailuresHidesNone() {
        runSteps(
                "{split: {tokenize: ',', aggregationStrategy: '#join', steps: [{to: 'direct:work'}]}}",
                "&retryDelays=none");
        client.publish(in, "good,bad,fine");

        assertThat(client.takeText(dead)).isEqualTo("good,bad,fine");
    }

    @Test
    void aFailedToDDoesNotSteerItsHandler() {
        client.call(channel -> channel.exchangeDeclare(exchange, "fanout"));
        runSteps(
                "{doTry: {steps: [{toD: 'spring-rabbitmq:${body}?routingKey=${body.missing}'}],"
                        + " doCatch: [{exception: [java.lang.Exception], steps: [{to: OUT}]}]}}",
                "");
        client.publish(in, exchange);

        assertThat(client.takeText(out)).isEqualTo(exchange);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{to: 'seda:work'}",
                "{wireTap: {uri: 'direct:work'}}",
                "{process: {ref: see}}, {to: 'warren:retry'}"
            })
    void anIdempotentConsumerSkipsNoRetry(String steps) {
        bean("ids", new MemoryIdempotentRepository());
        runSteps(
                "{idempotentConsumer: {header: CamelSpringRabbitmqMessageId, idempotentRepository: ids, steps: [%s]}}"
                        .formatted(steps),
                "");
        publish("bad", message().messageId("m1"));

        assertThat(header(client.take(dead), "warren-attempts")).isEqualTo("3");
        assertThat(seen).containsExactly("bad", "bad", "bad");
    }

    @Test
    void anIdempotentConsumerSkipsWorkThatIsDoneWhenALaterStepFails() {
        bean("ids", new MemoryIdempotentRepository());
        runSteps(
                "{idempotentConsumer: {header: CamelSpringRabbitmqMessageId, idempotentRepository: ids,"
                        + " steps: [{to: 'direct:work'}]}}, {to: 'warren:retry'}",
                "");
        publish("good", message().messageId("m1"));

        assertThat(client.takeText(dead)).isEqualTo("good");
        assertThat(seen).containsExactly("good");
    }

    @Test
    void aGroupHasEachMessageOnceAfterAReconnect() {
        try (TcpProxy proxy = TcpProxy.to(broker)) {
            connectTo(proxy.url());
            CamelContext camel = runSteps(AGGREGATE.formatted(5) + ", {process: {ref: see}}", "");
            client.publishAll(in, numbers(3));
            awaitSeen(3);
            proxy.cut();
            awaitSeen(6);
            client.publishAll(in, List.of("3", "4"));

            assertThat(client.takeText(out).split(",", -1)).containsExactlyInAnyOrderElementsOf(numbers(5));
            camel.stop();
        }
    }

    @Test
    void sedaStartsOnlyAFewMoreThanItCanWorkOn() {
        mayWork.drainPermits();
        AtomicInteger started = new AtomicInteger();
        step("count", message -> started.incrementAndGet());
        runSteps("{process: {ref: count}}, {to: 'seda:work'}", "");
        client.publishAll(in, numbers(20));

        eventually().during(Duration.ofMillis(300)).until(() -> started.get() == 3);
        mayWork.release(20);
        assertThat(client.takeTexts(out, 20)).isEqualTo(numbers(20));
    }

    @Test
    void aHandlerInASplitSeesItsPartsFailure() {
        runSteps(
                "{split: {tokenize: ',', steps: [{doTry: {steps: [{toD: 'spring-rabbitmq:default?routingKey=${body}'}],"
                        + " doCatch: [{exception: [java.lang.Exception], steps: [{to: OUT}]}]}}]}}",
                "");
        client.publish(in, exchange);

        assertThat(client.takeText(out)).isEqualTo(exchange);
    }

    @Test
    void anAggregateLargerThanTheUsualPrefetchCompletesAndItsRestGoesBack() {
        CamelContext camel = runSteps("{process: {ref: see}}, " + AGGREGATE.formatted(300), "");
        client.publishAll(in, numbers(302));

        assertThat(client.takeText(out)).isEqualTo(String.join(",", numbers(300)));
        awaitSeen(303);
        camel.stop();
        assertThat(client.takeTexts(in, 2)).containsExactly("300", "301");
        assertThat(client.depth(in)).isZero();
    }

    @Test
    void aFailedGroupKeepsEachOfItsMessages() {
        runSteps(AGGREGATE.formatted(2), "&retryDelays=none");
        client.publishAll(in, List.of("good", "bad"));

        assertThat(client.takeTexts(dead, 2)).containsExactly("good", "bad");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{resequence: {id: risky, simple: '${body}', steps: [{to: OUT}]}}",
                "{to: {id: risky, uri: 'seda:other?discardWhenFull=true'}}",
                "{aggregate: {id: risky, correlationExpression: {constant: all}, completionTimeout: 500,"
                        + " discardOnCompletionTimeout: true, aggregationStrategy: '#join', steps: [{to: OUT}]}}"
            })
    void aStepThatCannotBeMadeSafeIsNamedAtTheStart(String steps) {
        runSteps(steps, "");

        assertThat(logged("only in memory")).singleElement().asString().contains("Route pattern, step risky");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "&concurrentConsumers=3 | {to: 'direct:work'}",
                "&asyncConsumer=true | {threads: {poolSize: 3}}, {to: 'direct:work'}"
            })
    void workersShareABacklogThatWasThereFirst(String options, String steps) {
        client.call(channel -> channel.queueDeclare(in, true, false, false, null));
        client.publishAll(in, numbers(10));
        mayWork.drainPermits();
        runSteps(steps, options);

        awaitSeen(3);
        mayWork.release(10);

        assertThat(client.takeTexts(out, 10)).containsExactlyInAnyOrderElementsOf(numbers(10));
    }

    @Test
    void busyRoutesStarveNoOther() {
        int busy = Runtime.getRuntime().availableProcessors() + 1;
        mayWork.drainPermits();
        CamelContext camel = runSteps("{to: 'direct:work'}", "&concurrentConsumers=" + busy);
        load(camel, RELAY.replace("{{in}}", "{{exchange}}"));
        client.publishAll(in, numbers(busy));
        awaitSeen(busy);
        client.publish(exchange, "quick");

        assertThat(client.takeText(out)).isEqualTo("quick");
        mayWork.release(busy);
    }
}
