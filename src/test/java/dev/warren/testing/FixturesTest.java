package dev.warren.testing;

import static dev.warren.testing.BareClient.eventually;
import static dev.warren.testing.BareClient.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.Channel;
import java.io.IOException;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Other tests prove nothing unless these fixtures do the harm that they claim to. */
class FixturesTest {

    @Test
    @OnRabbit
    void theProxyHoldsBackConfirmsAndCutsConnections(TestBroker broker, BareClient client) throws Exception {
        String queue = client.queue("proxied");
        try (TcpProxy proxy = TcpProxy.to(broker);
                BareClient proxied = new BareClient(broker.at(proxy.port()))) {
            Channel channel = proxied.channel();
            channel.confirmSelect();

            proxy.stallReplies();
            channel.basicPublish("", queue, null, new byte[1]);
            client.awaitDepth(queue, 1);
            assertThatThrownBy(() -> channel.waitForConfirms(200)).isInstanceOf(TimeoutException.class);

            proxy.resume();
            assertThat(channel.waitForConfirms(BareClient.PATIENCE.toMillis())).isTrue();

            proxy.cut();
            eventually().until(() -> !channel.isOpen());
        }
    }

    @Test
    void aNodeRefusesTransientQueuesAndKeepsItsDataThroughAKill() {
        try (RabbitNode node = RabbitNode.start("channel_max = 77");
                BareClient client = node.client()) {
            String queue = client.queue("kept");
            client.publish(queue, "hello");
            assertThat(client.channel().getConnection().getChannelMax()).isEqualTo(77);
            assertThatThrownBy(() -> client.channel().queueDeclare(unique("transient"), false, false, false, null))
                    .isInstanceOf(IOException.class)
                    .hasStackTraceContaining("transient_nonexcl_queues");

            node.kill();
            node.restart();

            assertThat(client.takeText(queue)).isEqualTo("hello");
            assertThat(node.ctl("list_queues", "name")).contains(queue);
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs sh")
    void aTetheredProcessEndsWhenItsJvmIsKilled() {
        try (WarrenProcess jvm = WarrenCommand.java(Parent.class).start()) {
            ProcessHandle child = ProcessHandle.of(
                            Long.parseLong(jvm.awaitOut("pid ").substring(4)))
                    .orElseThrow();
            assertThat(child.info().command()).isPresent();

            jvm.kill();

            eventually().until(() -> child.info().command().isEmpty());
        }
    }

    static final class Parent {
        public static void main(String[] arguments) throws InterruptedException {
            Process child = Tether.start(new ProcessBuilder("sleep", "600"));
            System.out.println("pid " + child.pid());
            child.waitFor();
        }
    }
}
