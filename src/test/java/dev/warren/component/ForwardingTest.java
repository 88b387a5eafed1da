package dev.warren.component;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.GetResponse;
import dev.warren.testing.OnBothBrokers;
import java.math.BigDecimal;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@OnBothBrokers
class ForwardingTest extends OnBroker {
    private static final String APPEND = """
            - from:
                uri: spring-rabbitmq:default?queues={{in}}
                steps:
                  - setBody: {simple: "${body}%s"}
                  - to: spring-rabbitmq:default?queues={{out}}
            """;

    @Test
    void whatIdentifiesAMessageTravelsOnAndNothingIsEchoed() {
        String replies = client.queue("replies");
        BasicProperties.Builder sent = message()
                .messageId("m1")
                .correlationId("c1")
                .replyTo(replies)
                .contentType("application/json")
                .type("order")
                .appId("shop")
                .priority(3)
                .timestamp(new Date(1_000_000))
                .deliveryMode(2);
        CamelContext camel = run(RELAY);
        publish("{}", sent);

        BasicProperties forwarded = client.take(out).getProps();
        camel.stop();

        assertThat(forwarded.builder().headers(null).build()).isEqualTo(sent.build());
        assertThat(Stream.of(in, out, replies).map(client::depth)).containsOnly(0);
        assertThat(logged("no reply")).isEmpty();
    }

    @Test
    void whatRoutedTheLastHopStaysBehind() {
        run(RELAY);
        publish(
                "x",
                message()
                        .userId("guest")
                        .expiration("600000")
                        .deliveryMode(1)
                        .headers(Map.of("x-first-death-queue", "q")));

        BasicProperties forwarded = client.take(out).getProps();

        assertThat(forwarded.getUserId()).isNull();
        assertThat(forwarded.getExpiration()).isNull();
        assertThat(forwarded.getDeliveryMode()).isEqualTo(2);
        assertThat(forwarded.getMessageId()).isNotEmpty();
        assertThat(String.valueOf(forwarded.getHeaders())).doesNotContain("death");
    }

    @Test
    void theEndpointsDeliveryModeCountsOverTheLastHops() {
        run(RELAY.replace("{{out}}", "{{out}}&deliveryMode=NON_PERSISTENT&arg.queue.x-queue-type=classic"));
        publish("x", message().deliveryMode(2));

        assertThat(client.take(out).getProps().getDeliveryMode()).isEqualTo(1);
    }

    @Test
    void anExpirationThatTheRouteSetsCounts() {
        run(RELAY.replace(
                "process: {ref: failBad}", "setHeader: {name: CamelSpringRabbitmqExpiration, constant: '600000'}"));
        publish("x", message().expiration("600000"));

        assertThat(client.take(out).getProps().getExpiration()).isEqualTo("600000");
    }

    @ParameterizedTest
    @CsvSource({
        "text/plain; charset=ISO-8859-1,",
        "text/plain, ISO-8859-1",
        "text/plain,",
        "text/plain, gzip",
        "text/plain; charset=UTF-16,",
        "text/plain; charset=no such thing,",
        ","
    })
    void bytesAreKeptExactly(String type, String encoding) {
        byte[] bytes = {0x1f, (byte) 0x8b, (byte) 0xe9, 0, (byte) 0xff};
        run(RELAY);
        client.publish(
                "", in, message().contentType(type).contentEncoding(encoding).build(), bytes);

        GetResponse forwarded = client.take(out);

        assertThat(forwarded.getBody()).isEqualTo(bytes);
        assertThat(forwarded.getProps().getContentType()).isEqualTo(type);
        assertThat(forwarded.getProps().getContentEncoding()).isEqualTo(encoding);
    }

    @ParameterizedTest
    @CsvSource({"!, ISO-8859-1", "你好, UTF-8"})
    void textIsReadAndWrittenByItsCharset(String suffix, String charset) throws Exception {
        run(APPEND.formatted(suffix));
        client.publish(
                "", in, message().contentType("text/plain; charset=ISO-8859-1").build(), "café".getBytes(ISO_8859_1));

        GetResponse forwarded = client.take(out);

        assertThat(forwarded.getBody()).isEqualTo(("café" + suffix).getBytes(charset));
        assertThat(forwarded.getProps().getContentType()).isEqualTo("text/plain; charset=" + charset);
    }

    @Test
    void aBodyThatTheRouteUnpacksIsLabelledAsItNowIs() {
        step("unpack", message -> {
            message.getMessage().setBody(new byte[] {'{', '}'});
            message.getMessage().setHeader("Content-Type", "application/json");
        });
        run(RELAY.replace("failBad", "unpack"));
        publish("packed", message().contentType("application/xml").contentEncoding("gzip"));

        BasicProperties forwarded = client.take(out).getProps();
        assertThat(forwarded.getContentType()).isEqualTo("application/json");
        assertThat(forwarded.getContentEncoding()).isNull();
    }

    @Test
    void aRouteThatReadsDeadLettersSeesTheirCause() {
        run(RELAY + """
                - from:
                    uri: spring-rabbitmq:default?queues={{in}}.dead
                    steps:
                      - setBody: {simple: "${body} ${header.warren-attempts} ${header.warren-cause}"}
                      - to: spring-rabbitmq:default?queues={{out}}
                """);
        publish("bad", message());

        assertThat(client.takeText(out)).startsWith("bad 3 ").endsWith("no good");
    }

    @Test
    void everyApplicationHeaderIsKept() {
        Map<String, Object> headers = new HashMap<>(Map.of(
                "Foo", "upper",
                "foo", "lower",
                "camelot", "castle",
                "CamelFileName", "/etc/passwd",
                "content-type", "mine",
                "long", 1L << 40,
                "decimal", new BigDecimal("1.25"),
                "table", Map.of("list", List.of(1, "two"))));
        headers.put("nothing", null);
        String direct = client.queue("direct");
        client.publish("", direct, message().headers(headers).build(), new byte[0]);
        run(RELAY);
        publish("", message().headers(headers));

        assertThat(client.take(out).getProps().getHeaders())
                .containsAllEntriesOf(client.take(direct).getProps().getHeaders())
                .containsKeys(headers.keySet().toArray(String[]::new));
    }

    @Test
    void aSenderCannotSteerCamel() {
        run(APPEND.formatted("${header.camelot} ${header.CamelFileName}"));
        publish(
                "",
                message()
                        .headers(Map.of(
                                "camelot",
                                "castle",
                                "cAmElFileName",
                                "x",
                                "camelspringrabbitmqroutingoverridekey",
                                "y")));

        assertThat(client.takeText(out)).isEqualTo("castle ");
    }

    @Test
    void aListIsNotTakenForBytes() {
        ProducerTemplate template = run(SENDER).createProducerTemplate();

        assertThatCause(() -> template.sendBody("direct:send", List.of("1", "2")))
                .hasMessageContaining("Marshal it first");
    }
}
