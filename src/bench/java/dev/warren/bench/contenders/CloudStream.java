package dev.warren.bench.contenders;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.annotation.Bean;

/** The relay and the consumer as functions on Spring Cloud Stream's RabbitMQ binder. */
@EnableAutoConfiguration
public class CloudStream {
    private final LongAdder seen = new LongAdder();

    public static void main(String[] arguments) throws IOException {
        Plan plan = Plan.read();
        String function = plan.work() == Work.CONSUME ? "consume" : "relay";
        String in = "spring.cloud.stream.bindings." + function + "-in-0.";
        String out = "spring.cloud.stream.bindings.relay-out-0.";
        String consumer = "spring.cloud.stream.rabbit.default.consumer.";
        String producer = "spring.cloud.stream.rabbit.default.producer.";
        Map<String, Object> settings = new HashMap<>();
        settings.put("spring.main.web-application-type", "none");
        settings.put("spring.rabbitmq.addresses", plan.url());
        settings.put("spring.cloud.function.definition", function);
        settings.put(in + "group", plan.sources().get(0));
        settings.put(in + "consumer.use-native-decoding", true);
        settings.put(in + "consumer.max-attempts", 1);
        settings.put(consumer + "queue-name-group-only", true);
        settings.put(consumer + "bind-queue", false);
        settings.put(consumer + "declare-exchange", false);
        settings.put(consumer + "prefetch", plan.prefetch());
        settings.put(consumer + "batch-size", Plan.ACK_BATCH);
        settings.put(out + "destination", plan.out());
        settings.put(out + "producer.use-native-encoding", true);
        settings.put(producer + "declare-exchange", false);
        new SpringApplicationBuilder(CloudStream.class).properties(settings).run(arguments);
    }

    @Bean
    Function<byte[], byte[]> relay() {
        return body -> body;
    }

    @Bean
    Consumer<byte[]> consume() {
        return body -> seen.increment();
    }
}
