package dev.warren.component;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.apache.camel.CamelContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bad options and settings are refused by name, before any connection. */
class OptionsTest extends RouteBench {

    @ParameterizedTest
    @CsvSource({
        "rejectAndDontRequeue=false, rejectAndDontRequeue",
        "maxConcurrentConsumers=4, maxConcurrentConsumers",
        "messageListenerContainerType=SMLC, messageListenerContainerType",
        "confirm=disabled, confirm=disabled",
        "usePublisherConnection=false, usePublisherConnection",
        "replyTimeout=-1, replyTimeout",
        "bridgeErrorHandler=true, bridgeErrorHandler",
        "deadLetterQueue=q, deadLetterExchange",
        "mandatory=maybe, mandatory must be",
        "deliveryMode=3, deliveryMode must be",
        "retryDelays=soon, retryDelays must be",
        "exchangeType=fan, exchangeType must be",
        "arg.x-message-ttl=5, arg.x-message-ttl",
        "arg.queue.x-message-ttl=long, whole number",
        "arg.queue.durable=yes, true or false",
        "arg.queue.x-queue-type=quorum&arg.queue.durable=false, must be named",
        "prefetchCount=0, prefetchCount must be from 1",
        "concurrentConsumers=2&exclusive=true, only one would get messages"
    })
    void anOption(String option, String cause) {
        assertThatCause(() -> run("""
                        - from:
                            uri: spring-rabbitmq:default?queues=q&%s
                            steps: [{log: x}]
                        """.formatted(option))).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "warren.retry.delays, '1s,,5s', warren.retry.delays must be",
        "warren.delivery-limit, many, warren.delivery-limit must be",
        "warren.broker, localhost:5672, malformed",
        "warren.broker.password-file, no-such-file, no-such-file",
        "warren.tls.ca, ca.pem, not encrypted"
    })
    void aSetting(String name, String value, String cause) {
        properties.setProperty(name, value);

        assertThatCause(() -> run("- from: {uri: 'spring-rabbitmq:default?queues=q', steps: [{log: x}]}"))
                .hasMessageContaining(cause);
    }

    @Test
    void aConsumerThatCouldGetNothing() {
        assertThatCause(() -> run("- from: {uri: 'spring-rabbitmq:default', steps: [{log: x}]}"))
                .hasMessageContaining("queues=NAME");
    }

    @Test
    void polling() {
        CamelContext camel = run("- from: {uri: 'direct:x', steps: [{log: x}]}");

        assertThatThrownBy(() ->
                        camel.getEndpoint("spring-rabbitmq:default?queues=q").createPollingConsumer())
                .hasMessageContaining("pollEnrich");
    }
}
