package dev.warren.bench.contenders;

import com.rabbitmq.client.Channel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Timer;
import java.util.TimerTask;

/** Acks a channel's deliveries in batches. A timer's thread acks what is left of the last batch. */
final class BatchedAcks extends TimerTask {
    private static final long PERIOD_MILLIS = 100;

    private final Channel channel;
    private long done;
    private long acked;

    private BatchedAcks(Channel channel) {
        this.channel = channel;
    }

    static BatchedAcks on(Channel channel) {
        BatchedAcks acks = new BatchedAcks(channel);
        new Timer(true).schedule(acks, PERIOD_MILLIS, PERIOD_MILLIS);
        return acks;
    }

    synchronized void done(long tag) {
        done = tag;
        if (done - acked >= Plan.ACK_BATCH) {
            run();
        }
    }

    @Override
    public synchronized void run() {
        try {
            if (done > acked) {
                channel.basicAck(done, true);
                acked = done;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
