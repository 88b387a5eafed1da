package dev.warren.bench.contenders;

import static com.rabbitmq.client.MessageProperties.MINIMAL_PERSISTENT_BASIC;
import static java.nio.charset.StandardCharsets.US_ASCII;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.DeliverCallback;
import dev.warren.scenarios.Fibonacci;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The jobs on the RabbitMQ Java client alone, with pipelined confirms and batched acks. */
public final class Bare {
    private static final String DIRECT_REPLY = "amq.rabbitmq.reply-to";

    private final Plan plan;
    private final Connection consuming;
    private final Connection publishing;

    private interface Round {
        void run(int count) throws IOException;
    }

    private Bare(Plan plan, Connection consuming, Connection publishing) {
        this.plan = plan;
        this.consuming = consuming;
        this.publishing = publishing;
    }

    public static void main(String[] arguments) throws Exception {
        Plan plan = Plan.read();
        ConnectionFactory factory = new ConnectionFactory();
        factory.setUri(plan.url());
        factory.setAutomaticRecoveryEnabled(false);
        new Bare(plan, factory.newConnection(), factory.newConnection()).start();
    }

    private void start() throws IOException {
        Pipeline out = new Pipeline(publishing);
        switch (plan.work()) {
            case PUBLISH ->
                onGo(count -> {
                    for (int number = 1; number <= count; number++) {
                        publish(out, plan.body(number));
                    }
                });
            case PUBLISH_ONE ->
                onGo(count -> Callers.round(plan, count, number -> {
                    publish(out, plan.body(number));
                    out.awaitConfirms();
                }));
            case SPLIT -> onGo(count -> publishLines(out, new FileInputStream(Plan.LINES)));
            case PUBLISH_LINES -> {
                publishLines(out, System.in);
                System.exit(0);
            }
            case RELAY, RELAY_ONE -> {
                for (String source : plan.sources()) {
                    relay(source);
                }
            }
            case CONSUME -> consume(reader(), (tag, delivery) -> {});
            case CALL -> {
                serve();
                Callers.Step call = Callers.checked(plan, client());
                onGo(count -> Callers.round(plan, count, call));
            }
            default -> throw new IllegalArgumentException("The bare client does not do " + plan.work());
        }
    }

    private void publish(Pipeline out, byte[] body) throws IOException {
        out.publish("", plan.out(), MINIMAL_PERSISTENT_BASIC, body);
    }

    private void publishLines(Pipeline out, InputStream input) throws IOException {
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(input, US_ASCII))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                publish(out, line.getBytes(US_ASCII));
            }
        }
        out.awaitConfirms();
    }

    /** Each delivery makes one publish, so a confirm's number is its delivery's tag. */
    private void relay(String source) throws IOException {
        Channel in = reader();
        Pipeline out = new Pipeline(publishing, number -> in.basicAck(number, true));
        String exchange = plan.twist().hasExchange() ? plan.out() : "";
        String dead = plan.dead();
        DeliverCallback forward = (tag, delivery) -> {
            BasicProperties properties = delivery.getProperties();
            Map<String, Object> headers = properties.getHeaders() == null ? Map.of() : properties.getHeaders();
            Object key = headers.containsKey("fail") ? dead : headers.getOrDefault("key", plan.out());
            out.publish(exchange, key.toString(), properties, delivery.getBody());
        };
        in.basicConsume(source, false, forward, tag -> {});
    }

    private void consume(Channel in, DeliverCallback work) throws IOException {
        BatchedAcks acks = BatchedAcks.on(in);
        DeliverCallback acking = (tag, delivery) -> {
            work.handle(tag, delivery);
            acks.done(delivery.getEnvelope().getDeliveryTag());
        };
        in.basicConsume(plan.sources().get(0), false, acking, tag -> {});
    }

    private void serve() throws IOException {
        Channel in = reader();
        consume(in, (tag, request) -> {
            byte[] answer = plan.twist() == Twist.FIBONACCI
                    ? Fibonacci.of(Fibonacci.parse(new String(request.getBody(), US_ASCII)))
                            .toString()
                            .getBytes(US_ASCII)
                    : request.getBody();
            BasicProperties reply = new BasicProperties.Builder()
                    .correlationId(request.getProperties().getCorrelationId())
                    .build();
            in.basicPublish("", request.getProperties().getReplyTo(), reply, answer);
        });
    }

    private Callers.Call client() throws IOException {
        Channel channel = publishing.createChannel();
        Map<String, CompletableFuture<byte[]>> open = new ConcurrentHashMap<>();
        AtomicLong ids = new AtomicLong();
        DeliverCallback answered = (tag, reply) ->
                open.remove(reply.getProperties().getCorrelationId()).complete(reply.getBody());
        channel.basicConsume(DIRECT_REPLY, true, answered, tag -> {});
        String server = plan.sources().get(0);
        return request -> {
            String id = Long.toString(ids.incrementAndGet());
            CompletableFuture<byte[]> reply = new CompletableFuture<>();
            open.put(id, reply);
            BasicProperties properties = MINIMAL_PERSISTENT_BASIC
                    .builder()
                    .correlationId(id)
                    .replyTo(DIRECT_REPLY)
                    .build();
            channel.basicPublish("", server, properties, request);
            return reply.get();
        };
    }

    /** A round has a thread of its own, since it would hold up one of the few that deliver. */
    private void onGo(Round round) throws IOException {
        DeliverCallback start = (tag, go) -> new Thread(() -> {
                    try {
                        round.run(Integer.parseInt(new String(go.getBody(), US_ASCII)));
                    } catch (IOException e) {
                        throw new IllegalStateException(e);
                    }
                })
                .start();
        consuming.createChannel().basicConsume(plan.go(), true, start, tag -> {});
    }

    private Channel reader() throws IOException {
        Channel channel = consuming.createChannel();
        channel.basicQos(plan.prefetch());
        return channel;
    }
}
