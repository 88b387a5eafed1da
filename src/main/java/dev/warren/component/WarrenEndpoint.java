package dev.warren.component;

import dev.warren.amqp.Broker;
import dev.warren.amqp.Topology;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.camel.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.MultipleConsumersSupport;
import org.apache.camel.PollingConsumer;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.component.springrabbit.SpringRabbitMQEndpoint;
import org.jspecify.annotations.Nullable;

/**
 * A {@code spring-rabbitmq} endpoint. To the stock options it adds {@code mandatory}, {@code deliveryMode} and
 * {@code retryDelays}.
 */
public final class WarrenEndpoint extends SpringRabbitMQEndpoint implements MultipleConsumersSupport {
    /** The options that the stock endpoint lacks, and so Camel's catalog does not list. */
    public static final Set<String> OWN_OPTIONS = Set.of("mandatory", "deliveryMode", "retryDelays");

    private static final long CONFIRM_MILLIS = 30_000;

    private final Set<String> given;
    private final boolean mandatory;
    private final boolean persistent;
    private final @Nullable List<Duration> retryDelays;

    /** Takes Warren's own options out of the parameters. */
    WarrenEndpoint(String uri, WarrenComponent component, String exchangeName, Map<String, Object> parameters) {
        super(uri, component, exchangeName);
        given = parameters.keySet().stream().map(WarrenEndpoint::spelling).collect(Collectors.toSet());
        mandatory = choose(parameters, "mandatory", "true", "false");
        persistent = choose(parameters, "deliveryMode", "PERSISTENT", "NON_PERSISTENT");
        Object delays = parameters.remove("retryDelays");
        retryDelays = delays == null ? null : Settings.delays("retryDelays", delays.toString());
        setConfirmTimeout(CONFIRM_MILLIS);
        setUsePublisherConnection(true);
    }

    private static boolean choose(Map<String, Object> parameters, String option, String usual, String other) {
        Object value = parameters.remove(option);
        if (value == null || value.toString().equalsIgnoreCase(usual)) {
            return true;
        }
        if (value.toString().equalsIgnoreCase(other)) {
            return false;
        }
        throw new IllegalArgumentException(option + " must be " + usual + " or " + other + ", not '" + value + "'.");
    }

    void validate() {
        StockOptions.check(this);
        new Declarations(this).validate();
    }

    /** Refuses, with no broker, the options and settings with which a consumer of this endpoint could not start. */
    public void validateConsumer() {
        var unused = Intakes.of(this, "consumer", false);
    }

    @Override
    public WarrenComponent getComponent() {
        return (WarrenComponent) super.getComponent();
    }

    /** The exchange, queues and keys of the URI. */
    public Names names() {
        return Names.of(getExchangeName(), getQueues(), getRoutingKey());
    }

    /** Whether a publish that no queue takes is a failure. */
    public boolean isMandatory() {
        return mandatory;
    }

    /** What a consumer of this endpoint declares. */
    public Topology consumerTopology() {
        return new Declarations(this).forConsumer();
    }

    /** What a producer for this endpoint declares. */
    public Topology producerTopology() {
        return new Declarations(this).forProducer();
    }

    /**
     * The body that this endpoint would send for an exchange, with no broker.
     *
     * @param reply whether as a server's answer, and not as a publish
     * @throws IllegalArgumentException if the message cannot be sent
     */
    public byte[] encode(Exchange exchange, boolean reply) {
        Outbound outbound = new Outbound(this);
        return (reply ? outbound.reply(exchange) : outbound.message(exchange, "", "")).body();
    }

    /** Whether a consumer of this endpoint replies. */
    boolean serves() {
        return getExchangePattern().isOutCapable() && !isDisableReplyTo();
    }

    boolean isPersistent() {
        return persistent;
    }

    @Nullable
    List<Duration> retryDelays() {
        return retryDelays;
    }

    /** Whether the URI itself has the option, in any of the spellings that Camel accepts. */
    boolean gives(String option) {
        return given.contains(spelling(option));
    }

    private static String spelling(String option) {
        return option.replace("-", "").toLowerCase(Locale.ROOT);
    }

    Broker broker() {
        return getComponent().broker(getConnectionFactory());
    }

    @Override
    protected void doInit() {
        // The stock endpoint wraps the converter for allowNullBody here, which would hide whether it is the default.
    }

    /** Routes with one URI share its named queue, or else each has a private one. */
    @Override
    public boolean isMultipleConsumersSupported() {
        return true;
    }

    @Override
    public Consumer createConsumer(Processor processor) throws Exception {
        WarrenConsumer consumer = new WarrenConsumer(this, processor);
        configureConsumer(consumer);
        return consumer;
    }

    @Override
    public Producer createProducer() {
        return new WarrenProducer(this);
    }

    @Override
    public PollingConsumer createPollingConsumer() {
        throw new IllegalArgumentException(
                "Warren does not support polling a queue (poll, pollEnrich, ConsumerTemplate),"
                        + " which acks a message before it is processed. Consume the queue with from.");
    }
}
