package dev.warren.cli;

import static dev.warren.testing.WarrenCommand.warren;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.amqp.operate.Parked;
import dev.warren.testing.BareClient;
import dev.warren.testing.OnRabbit;
import dev.warren.testing.TestBroker;
import dev.warren.testing.WarrenProcess;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Small letters make the handfuls grow, so that the next holds more than the whole heap. */
@OnRabbit
class LargeLettersIT {

    @Test
    void largeLettersAfterSmallOnesAreListedAndReplayedInASmallHeap(TestBroker broker, BareClient client) {
        String queue = client.queue("orders");
        String dead = Parked.queue(client, queue);
        List<String> ids = new ArrayList<>();
        for (int i = 0; i < 45; i++) {
            byte[] body = new byte[i < 25 ? 1 : 10 << 20];
            body[body.length - 1] = (byte) i;
            ids.add("m" + i);
            client.publish("", dead, Parked.properties("m" + i, queue), body);
        }

        WarrenProcess list = dead(broker, "list", queue);
        assertThat(list.out().lines().filter(line -> line.startsWith("m")))
                .as("%s", list)
                .isEqualTo(ids);
        assertThat(dead(broker, "list", queue, "--first", "1").exitStatus()).isZero();

        assertThat(dead(broker, "replay", queue).out()).contains("Replayed 45");

        for (int i = 0; i < 45; i++) {
            byte[] body = client.take(queue).getBody();
            assertThat(body.length).isEqualTo(i < 25 ? 1 : 10 << 20);
            assertThat(body[body.length - 1]).isEqualTo((byte) i);
        }
    }

    private static WarrenProcess dead(TestBroker broker, String... arguments) {
        return warren("dead")
                .with(arguments)
                .broker(broker.url())
                .jvm("-Xmx128m")
                .run();
    }
}
