package dev.warren.component;

import static dev.warren.testing.BareClient.text;
import static dev.warren.testing.BareClient.unique;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.GetResponse;
import dev.warren.testing.OnBothBrokers;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.component.springrabbit.SpringRabbitMQConstants;
import org.junit.jupiter.api.Test;

@OnBothBrokers
class CallsTest extends OnBroker {
    private static final String SERVER = """
            - from:
                uri: spring-rabbitmq:default?queues={{in}}&exchangePattern=InOut
                steps:
                  - process: {ref: failBad}
                  - to: spring-rabbitmq:default?queues={{out}}
                  - setBody: {simple: "${body}0"}
                  - convertBodyTo: {type: java.lang.Long}
            """;
    private static final String CALL = "spring-rabbitmq:default?routingKey={{in}}&replyTimeout=60s";

    @Test
    void aNumberIsAnsweredAsDecimalText() {
        String replies = client.queue("replies");
        run(SERVER);
        publish("4", message().replyTo(replies).correlationId("c1"));

        GetResponse reply = client.take(replies);

        assertThat(text(reply)).isEqualTo("40");
        assertThat(reply.getProps().getCorrelationId()).isEqualTo("c1");
        assertThat(client.takeText(out)).as("a step of a server is one-way").isEqualTo("4");
    }

    @Test
    void aFailedRequestGetsOneErrorReplyAndTheNextIsServed() {
        CamelContext camel = run(SERVER);
        ProducerTemplate template = camel.createProducerTemplate();

        assertThatCause(() -> template.requestBody(CALL, "bad")).hasMessage("The server failed: no good");
        assertThat(template.requestBody(CALL, 7)).isEqualTo("70");
        camel.stop();
        assertThat(seen).containsExactly("bad", "7");
        assertThat(client.exists(in + ".retry.1")).isFalse();
    }

    @Test
    void aFailureThatADeadLetterChannelTookIsStillAnErrorToTheCaller() {
        ProducerTemplate template = run("- errorHandler: {deadLetterChannel: {deadLetterUri: 'log:dead'}}\n" + SERVER)
                .createProducerTemplate();

        assertThatCause(() -> template.requestBody(CALL, "bad")).hasMessage("The server failed: no good");
    }

    @Test
    void aServerWaitsForItsSedaStep() {
        ProducerTemplate template = run("""
                        - from:
                            uri: spring-rabbitmq:default?queues={{in}}&exchangePattern=InOut
                            steps: [{to: "seda:answer"}]
                        - from:
                            uri: seda:answer
                            steps: [{setBody: {simple: "${body}0"}}]
                        """).createProducerTemplate();

        assertThat(template.requestBody(CALL, "4")).isEqualTo("40");
    }

    @Test
    void concurrentCallsThatInheritOneCorrelationIdGetTheirOwnAnswers() throws Exception {
        ProducerTemplate template = run(SERVER).createProducerTemplate();
        List<CompletableFuture<Object>> calls = numbers(20).stream()
                .map(n -> template.asyncRequestBodyAndHeader(
                        CALL, "1" + n, SpringRabbitMQConstants.CORRELATION_ID, "same"))
                .toList();

        assertThat(calls.stream().map(CompletableFuture::join))
                .isEqualTo(numbers(20).stream().map(n -> "1" + n + "0").toList());
    }

    @Test
    void aCallInARouteKeepsTheCallersOwnIds() {
        String orders = client.queue("orders");
        String results = client.queue("results");
        run(SERVER + """
                - from:
                    uri: spring-rabbitmq:default?queues=%s
                    steps:
                      - to: %s&exchangePattern=InOut
                      - to: spring-rabbitmq:default?routingKey=%s
                """.formatted(orders, CALL, results));
        client.publish("", orders, message().messageId("m1").correlationId("c1").build(), "5".getBytes(UTF_8));

        GetResponse result = client.take(results);

        assertThat(text(result)).isEqualTo("50");
        assertThat(result.getProps().getCorrelationId()).isEqualTo("c1");
        assertThat(result.getProps().getMessageId()).isEqualTo("m1");
        assertThat(result.getProps().getReplyTo()).isNull();
    }

    @Test
    void aCallWithNoServerFailsClearlyAndItsRequestExpires() {
        String idle = client.queue("idle");
        ProducerTemplate template = run(SENDER).createProducerTemplate();

        assertThatCause(() -> template.requestBody(CALL, "1")).hasMessageContaining("does not exist");
        assertThatThrownBy(
                        () -> template.requestBody("spring-rabbitmq:default?replyTimeout=1s&routingKey=" + idle, "1"))
                .rootCause()
                .hasMessageContainingAll("No reply from queue '" + idle + "'", "server");
        client.awaitDepth(idle, 0);
    }

    @Test
    void aReplyWhoseCallerHasGoneIsNoFailure() {
        CamelContext camel = run(SERVER);
        publish("1", message().replyTo(unique("gone")));
        awaitSeen(1);
        camel.stop();

        assertThat(client.depth(in)).isZero();
        assertThat(logged("failed")).isEmpty();
    }

    @Test
    void aOneWayRouteThatSwallowsRequestsSaysSoOnce() {
        CamelContext camel = run(RELAY.replace("to: spring-rabbitmq:default?queues={{out}}", "log: done"));
        publish("1", message().replyTo("caller"));
        publish("2", message().replyTo("caller"));
        awaitSeen(2);
        camel.stop();

        assertThat(logged("sent no reply")).singleElement().asString().contains("relay", "exchangePattern=InOut");
    }
}
