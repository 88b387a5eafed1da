package dev.warren.authoring;

import static dev.warren.authoring.Workspace.route;
import static dev.warren.authoring.Workspace.to;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CheckTest {
    private static final String QUEUE = "spring-rabbitmq:default?queues=jobs";
    private static final String MANUAL = QUEUE + "&acknowledgeMode=MANUAL";
    private static final String TOPIC = "spring-rabbitmq:sales?exchangeType=topic&routingKey=";
    private static final String LOG = "{log: hi}";
    private static final String ONWARD = to("spring-rabbitmq:default?queues=onward");
    private static final String ACK = to("warren:ack");
    private static final String TRANSACTED = "{transacted: {steps: [{log: hi}]}}";
    private static final String BEAN = "- beans: [{name: names, type: java.util.ArrayList}]\n";

    @TempDir
    Path root;

    private static String direct(String steps) {
        return route("r", "direct:in", steps);
    }

    private static String configured(String name) {
        return "- routeConfiguration: {id: strict}\n- route: {routeConfigurationId: '%s', from: {uri: 'direct:in', steps: [%s]}}\n"
                .formatted(name, LOG);
    }

    private static String choice(String when, String otherwise) {
        return "{choice: {when: [{simple: \"${body} == 1\", steps: [%s]}], otherwise: {steps: [%s]}}}"
                .formatted(when, otherwise);
    }

    static Stream<Arguments> mistakesInCamel() {
        return Stream.of(
                arguments("error: unknown step 'lgo'; did you mean 'log'?", direct("{lgo: hi}")),
                arguments("error: unknown key 'mesage'; did you mean 'message'?", direct("{log: {mesage: hi}}")),
                arguments("error: unknown step 'rout'; did you mean 'route'?", "- rout: {}"),
                arguments("error: 'steps' takes a list, but has keys", "- from: {uri: 'direct:a', steps: {log: hi}}"),
                arguments("error: this route has no 'from'", "- route: {id: a}"),
                arguments("error: this step lacks its expression", direct("{setBody: {}}")),
                arguments("has no output processors", direct("")),
                arguments("error: this step needs a 'uri'", direct("{to: {id: a}}")),
                arguments(
                        "add org.apache.camel:camel-kafka:4.17.0 to lib/pom.xml, and run `mvn -f lib`",
                        direct(to("kafka:a"))),
                arguments("add org.apache.camel:camel-groovy:4.17.0", direct("{setBody: {groovy: x}}")),
                arguments("add org.apache.camel:camel-csv:4.17.0", direct("{marshal: {csv: {}}}")),
                arguments("did you mean 'spring-rabbitmq'?", direct(to("spring-rabitmq:a"))),
                arguments("'timer' has no option 'perod'; did you mean 'period'?", route("r", "timer:t?perod=1", LOG)),
                arguments("'timer' has no option 'perod'", route("r", "timer:t?password=hunter2&perod=1", LOG)),
                arguments("did you mean 'retryDelays'?", route("r", QUEUE + "&retryDelais=1s", LOG)),
                arguments("not 'MANUEL'; did you mean 'MANUAL'?", route("r", QUEUE + "&acknowledgeMode=MANUEL", LOG)),
                arguments("'many' is not a valid integer", route("r", QUEUE + "&prefetchCount=many", LOG)),
                arguments("exchangeType must be", route("r", "spring-rabbitmq:a?exchangeType=fan", LOG)),
                arguments("Add queues=NAME", route("r", "spring-rabbitmq:default", LOG)),
                arguments("There is no step warren:akc", direct(to("warren:akc"))),
                arguments("nothing can be sent to 'timer'", direct(to("timer:t"))),
                arguments("has no option 'levl'", direct("{toD: \"log:${body}?levl=INFO\"}")),
                arguments("Unknown function: bdy", direct("{log: \"${bdy}\"}")),
                arguments(
                        "the property 'hello.qeue' is not set; did you mean 'hello.queue'?",
                        direct("{log: '{{hello.qeue}}'}")),
                arguments("there is no bean 'nmes'; did you mean 'names'?", BEAN + direct("{bean: {ref: nmes}}")),
                arguments(
                        "there is no bean 'nmes'",
                        BEAN + direct("{bean: {ref: names, method: size}}, {process: {ref: nmes}}")),
                arguments("there is no bean 'nmes'", direct(to("bean:nmes"))),
                arguments(
                        "no method 'sise'; did you mean 'size'?", BEAN + direct("{bean: {ref: names, method: sise}}")),
                arguments(
                        "the class a.B is not on the classpath; put its jar in lib/, or add its library to lib/pom.xml",
                        "- beans: [{name: b, type: a.B}]\n" + direct(TRANSACTED)),
                arguments("there is no bean 'org.springframework.transaction.", direct(TRANSACTED)),
                arguments(
                        "'queues' takes a single value; write several with commas",
                        "- from: {uri: 'spring-rabbitmq:default', parameters: {queues: [a, b]}, steps: [{log: a}]}"),
                arguments("the class a.B is not on the classpath", direct("{throwException: {exceptionType: a.B}}")),
                arguments("the class a.B is not on the classpath", direct("{unmarshal: {json: {unmarshalType: a.B}}}")),
                arguments(
                        "the environment variable WARREN_ABSENT is not set", direct("{log: '{{env:WARREN_ABSENT}}'}")),
                arguments("did you mean 'properties'?", "- beans: [{name: b, type: java.util.Date, propertys: {}}]"),
                arguments("no route starts from 'direct:inn'; did you mean 'in'?", direct(to("direct:inn"))),
                arguments("error: duplicate route id 'r'", direct(LOG) + route("r", "direct:other", LOG)));
    }

    static Stream<Arguments> mistakesInRabbit() {
        return Stream.of(
                arguments("error: acks are manual, but the route never settles", route("r", MANUAL, LOG)),
                arguments("warning: acks are manual, but a path never settles", route("r", MANUAL, choice(ACK, LOG))),
                arguments(
                        "warning: acks are manual, but a path",
                        route("r", MANUAL, choice("{stop: {}}", LOG) + "," + ACK)),
                arguments(
                        "error: acks are manual, but the route never settles",
                        route("a", MANUAL, to("seda:in")) + route("b", "seda:in", LOG)),
                arguments(
                        "warning: acks are manual, but a path",
                        route(
                                "r",
                                MANUAL,
                                "{setHeader: {name: a, simple: '${exchangeProperty.CamelSpringRabbitmqChannel.basicAck(1, false)}'}}")),
                arguments(
                        "warning: acks are manual, but a path",
                        BEAN + route("r", MANUAL, "{setBody: {method: {ref: names, method: size}}}")),
                arguments(
                        "warning: the route goes on after this step, and also publishes",
                        route("r", QUEUE, choice(to("warren:park"), LOG) + "," + ONWARD)),
                arguments(
                        "warning: there is no route configuration 'strickt'; did you mean 'strict'?",
                        configured("strickt")),
                arguments("warning: acks are off", route("r", QUEUE + "&acknowledgeMode=NONE", LOG)),
                arguments(
                        "warning: no binding in this folder matches the key 'order.a.b'",
                        route("a", TOPIC + "order.*", LOG) + direct(to(TOPIC + "order.a.b"))),
                arguments(
                        "warning: no binding in this folder is on the exchange 'sale'; did you mean 'sales'?",
                        route("a", TOPIC + "#", LOG) + direct(to("spring-rabbitmq:sale"))),
                arguments(
                        "warning: no route in this folder reads the queue 'job'; did you mean 'jobs'?",
                        route("a", QUEUE, LOG) + direct(to("spring-rabbitmq:default?queues=job"))),
                arguments(
                        "warning: the queue 'jobs' is declared in two ways",
                        route("a", QUEUE, LOG) + direct(to(QUEUE + "&arg.queue.x-queue-type=classic"))),
                arguments(
                        "warning: the exchange 'sales' is declared in two ways",
                        route("a", TOPIC + "a", LOG) + route("b", TOPIC + "a&arg.exchange.durable=false", LOG)),
                arguments("warning: on the direct exchange", route("r", "spring-rabbitmq:a?routingKey=b,c.*", LOG)),
                arguments(
                        "warning: the fanout exchange 'a' ignores the key 'k'",
                        route("r", "spring-rabbitmq:a?exchangeType=fanout&routingKey=k", LOG)),
                arguments("error: route 'a' feeds its own queue", route("a", QUEUE, to(QUEUE))),
                arguments(
                        "error: route 'a' feeds its own queue",
                        route("a", TOPIC + "#", to("direct:in")) + direct(to(TOPIC + "x"))),
                arguments(
                        "error: this is a call, but the route at r.yaml:1:30 does not reply",
                        route("a", QUEUE, LOG) + direct(to(QUEUE + "&exchangePattern=InOut"))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource({"mistakesInCamel", "mistakesInRabbit"})
    void namesTheMistake(String expected, String text) {
        Workspace workspace = new Workspace(root).save("r.yaml", text);
        workspace.properties().put("hello.queue", "hello");

        assertThat(workspace.check())
                .anyMatch(problem -> problem.contains(expected))
                .allMatch(problem -> problem.startsWith("r.yaml:") && !problem.contains("hunter2"))
                .hasSize(text.contains("hunter2") ? 2 : 1);
    }

    static Stream<String> soundParking() {
        return Stream.of(
                route("r", QUEUE, choice(to("warren:park") + ", {stop: {}}", LOG) + "," + ONWARD),
                route("r", QUEUE, choice(to("warren:park") + "," + ONWARD, LOG)),
                "- onException: {exception: [java.lang.Exception], steps: [" + to("warren:park") + "]}\n"
                        + route("r", QUEUE, ONWARD));
    }

    static Stream<String> soundRoutes() {
        return Stream.of(
                route("r", MANUAL, choice(ACK, to("warren:park"))),
                configured("strict"),
                configured("str*"),
                route("a", TOPIC + "order.*.eu,#.late", LOG)
                        + direct(to(TOPIC + "order.new.eu") + "," + to(TOPIC + "a.b.late")),
                route("r", MANUAL, choice(ACK, "{throwException: {exceptionType: java.lang.IllegalStateException}}")),
                route("a", MANUAL, to("direct:in")) + direct(ACK),
                route("r", MANUAL, "{doTry: {steps: [{log: a}], doFinally: {steps: [" + ACK + "]}}}"),
                route("a", MANUAL, to("seda:in")) + route("b", "seda:in", ACK),
                route("r", "spring-rabbitmq:amq.topic?routingKey=order.*", LOG)
                        + route("b", "direct:b", to("spring-rabbitmq:amq.topic?routingKey=order.new")),
                route("r", "spring-rabbitmq:theirs?routingKey=order.*&queues=q&autoDeclare=false", LOG),
                route("relay", QUEUE, to(TOPIC + "x"))
                        + route("server", TOPIC + "x&exchangePattern=InOut", LOG)
                        + direct(to(QUEUE + "&exchangePattern=InOut")),
                route("r", QUEUE, choice(to(QUEUE), LOG)),
                route("r", QUEUE, "{validate: {simple: '${body} > 0'}}, " + to(QUEUE)),
                "- beans: [{name: made, type: java.time.Clock, factoryMethod: systemUTC}]\n" + direct(TRANSACTED),
                """
                - routeTemplate:
                    id: counter
                    beans: [{name: own, type: "#class:java.util.ArrayList"}]
                    from: {uri: "direct:count", steps: [{to: "bean:{{own}}?method=size"}]}
                - templatedRoute: {routeTemplateRef: counter}
                """,
                route("a", TOPIC + "order.#", LOG) + direct(to(TOPIC + "order") + "," + to(TOPIC + "order.a.b")),
                route("a", TOPIC + "a", LOG) + direct("{toD: \"" + TOPIC + "${header.key}\"}"),
                route("a", QUEUE + "&arg.queue.x-queue-type=quorum", LOG) + direct(to(QUEUE)),
                route("a", QUEUE + "&exchangePattern=InOut", LOG) + direct(to(QUEUE + "&exchangePattern=InOut")),
                direct(
                        "{log: '{{absent:a default}}'}, {toD: 'direct:${body}'}, {to: {uri: 'kafka:a', disabled: true}}"),
                "- route: {precondition: 'false', from: {uri: 'kafka:{{absent}}', steps: [{log: a}]}}",
                """
                - routeTemplate:
                    id: greeter
                    parameters: [{name: who}]
                    from: {uri: "direct:{{who}}", steps: [{log: "Hello {{who}}"}]}
                - templatedRoute: {routeTemplateRef: greeter, parameters: [{name: who, value: ann}]}
                """ + direct(to("direct:ann")),
                BEAN + """
                - errorHandler: {deadLetterChannel: {deadLetterUri: "log:dead"}}
                - onException: {exception: [java.io.IOException], handled: {constant: "true"}, steps: [{log: a}]}
                - onCompletion: {steps: [{log: a}]}
                - intercept: {steps: [{log: a}]}
                - interceptSendToEndpoint: {uri: "log:*", steps: [{log: a}]}
                - from:
                    uri: timer
                    parameters: {timerName: t, period: 5s}
                    steps:
                      - bean: {ref: names, method: size}
                      - choice: {when: [{expression: {simple: {expression: "${body} > 1"}}, steps: [{log: a}]}]}
                      - filter: {expression: {simple: "${body} > 1"}, steps: [{stop: {}}]}
                      - doTry:
                          steps: [{wireTap: {uri: "seda:a"}}]
                          doCatch: [{exception: [java.io.IOException], onWhen: {simple: "${body} > 1"}, steps: [{log: a}]}]
                      - split: {tokenize: ",", steps: [{loop: {constant: 2, steps: [{delay: {constant: 1}}]}}]}
                      - multicast: {steps: [{to: "log:a"}, {enrich: {constant: "log:b"}}]}
                      - loadBalance: {roundRobinLoadBalancer: {}, steps: [{to: "log:a"}]}
                      - throttle: {constant: 1}
                      - setHeaders: {headers: [{name: a, constant: b}]}
                      - recipientList: {header: to}
                      - aggregate:
                          correlationExpression: {constant: a}
                          completionSize: 2
                          aggregationStrategy: "#class:org.apache.camel.processor.aggregate.UseLatestAggregationStrategy"
                          steps: [{to: "file:out?fileName=${date:now:yyyy}.txt"}]
                """);
    }

    @ParameterizedTest
    @MethodSource({"soundRoutes", "soundParking"})
    void findsNothingWrongWithASoundRoute(String text) {
        assertThat(new Workspace(root).save("r.yaml", text).check()).isEmpty();
    }

    @Test
    void pointsAtEachMistakeInNestedSteps() {
        Workspace workspace = new Workspace(root).save("r.yaml", """
                - from:
                    uri: timer:t?period=1s&dilay=2s
                    steps:
                      - split:
                          simple: "${body}"
                          steps:
                            - log: fine
                            - setBody:
                                simple: "${bodi}"
                      - to:
                          uri: log:a
                          parameters:
                            showAl: true
                """);

        assertThat(workspace.check())
                .map(problem -> problem.substring(0, problem.indexOf(": ")))
                .containsExactly("r.yaml:2:28", "r.yaml:9:25", "r.yaml:13:13");
    }

    @Test
    void namesBothFilesOfAClash() {
        Workspace workspace = new Workspace(root)
                .save("a.yaml", route("same", TOPIC + "a", LOG))
                .save("b.yaml", route("same", "spring-rabbitmq:sales?exchangeType=fanout", LOG));

        assertThat(workspace.check())
                .hasSize(4)
                .contains("a.yaml:1:15: error: duplicate route id 'same', also at b.yaml:1:15")
                .anyMatch(problem ->
                        problem.matches("b.yaml.*error: the exchange 'sales' .* fanout here, and topic at a.yaml.*"));
    }

    @Test
    void doesNotBlameOtherFilesForOneThatCannotBeRead() {
        Workspace workspace =
                new Workspace(root).save("a.yaml", direct(to("direct:b"))).save("b.yaml", "- from: [");

        assertThat(workspace.check()).singleElement().asString().startsWith("b.yaml");
    }

    @Test
    void twoFilesCannotGiveTheirRoutesTheSameId() {
        Workspace workspace = new Workspace(root)
                .save("a.yaml", "- from: {uri: 'direct:a', steps: [{log: a}]}")
                .save("a.yml", "- from: {uri: 'direct:b', steps: [{log: b}]}");

        assertThat(workspace.check()).hasSize(2).allMatch(problem -> problem.contains("duplicate route id 'a-1'"));
    }
}
