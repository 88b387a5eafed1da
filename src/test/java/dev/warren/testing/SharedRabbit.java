package dev.warren.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Optional;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestInstanceFactoryContext;
import org.junit.jupiter.api.extension.TestInstancePreConstructCallback;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.images.builder.Transferable;
import org.testcontainers.rabbitmq.RabbitMQContainer;

/** Finds or starts the RabbitMQ behind {@link OnRabbit}, once for the JVM. It ends when the JVM does. */
final class SharedRabbit extends BrokerParameters implements ExecutionCondition, TestInstancePreConstructCallback {

    private static final Optional<TestBroker> BROKER = Optional.ofNullable(System.getenv("WARREN_TEST_BROKER"))
            .filter(url -> !url.isBlank())
            .map(TestBroker::rabbit)
            .or(SharedRabbit::container)
            .or(SharedRabbit::node);

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return BROKER.isPresent()
                ? ConditionEvaluationResult.enabled("RabbitMQ is there")
                : ConditionEvaluationResult.disabled(Skip.because(
                        "No RabbitMQ: set WARREN_TEST_BROKER, start Docker, or put rabbitmq-server on the PATH"));
    }

    /** In a class template, JUnit constructs the test before it asks the condition. */
    @Override
    public void preConstructTestInstance(TestInstanceFactoryContext factory, ExtensionContext context) {
        assumeTrue(
                BROKER.isPresent(),
                () -> evaluateExecutionCondition(context).getReason().orElseThrow());
    }

    @Override
    TestBroker broker(ExtensionContext context) {
        return BROKER.orElseThrow();
    }

    private static Optional<TestBroker> container() {
        if (!DockerClientFactory.instance().isDockerAvailable()) {
            return Optional.empty();
        }
        RabbitMQContainer container = new RabbitMQContainer("rabbitmq:4.2.5")
                .withCopyToContainer(
                        Transferable.of(RabbitNode.REFUSE_TRANSIENT_QUEUES + "\n"),
                        "/etc/rabbitmq/conf.d/90-warren.conf");
        container.start();
        return Optional.of(
                TestBroker.rabbit("amqp://guest:guest@" + container.getHost() + ":" + container.getAmqpPort()));
    }

    private static Optional<TestBroker> node() {
        if (!RabbitNode.isInstalled()) {
            return Optional.empty();
        }
        RabbitNode node = RabbitNode.start();
        Runtime.getRuntime().addShutdownHook(new Thread(node::close));
        return Optional.of(node.broker());
    }
}
