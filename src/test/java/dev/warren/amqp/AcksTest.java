package dev.warren.amqp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class AcksTest {
    private final Acks acks = new Acks();

    /** The broker's side of a channel is a set of unacked tags, and it closes the channel on any other tag. */
    @Property(seed = "20270102", tries = 500)
    void acksCoverExactlyWhatIsDoneInAnyOrder(@ForAll @Size(max = 300) List<@IntRange(max = 999) Integer> events) {
        Acks books = new Acks();
        NavigableSet<Long> unacked = new TreeSet<>();
        List<Long> working = new ArrayList<>();
        Set<Long> done = new HashSet<>();
        long tag = 0;
        for (int event : events) {
            if (event % 5 < 2) {
                tag++;
                unacked.add(tag);
                working.add(tag);
            } else if (event % 5 < 4 && !working.isEmpty()) {
                long finished = working.remove(event / 5 % working.size());
                done.add(finished);
                books.done(finished);
            } else {
                for (Acks.Ack ack : books.take()) {
                    assertThat(unacked).contains(ack.tag());
                    Set<Long> covered = unacked.subSet(ack.multiple() ? 0 : ack.tag(), true, ack.tag(), true);
                    assertThat(done).containsAll(covered);
                    covered.clear();
                }
                assertThat(unacked).containsExactlyInAnyOrderElementsOf(working);
            }
        }
    }

    @Test
    void deliveriesDoneInOrderShareOneAck() {
        for (long tag = 1; tag <= 100; tag++) {
            acks.done(tag);
        }

        assertThat(acks.take()).containsExactly(new Acks.Ack(100, true));
    }

    @Test
    void aDeliveryIsAckedOnce() {
        acks.done(1);
        acks.take();
        acks.done(1);

        assertThat(acks.take()).isEmpty();
    }
}
