package dev.warren.amqp;

import com.rabbitmq.client.Connection;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Writes all lanes to the publishing connection, from one thread. So no route's thread is ever stuck in a socket that
 * the broker has stopped reading, and what is published while that thread writes shares its next system call. Only a small
 * message with nothing unconfirmed before it is written by its sender, which cannot block and saves a thread's waking.
 */
final class Publisher {
    /** The routes hold each unconfirmed body once more, so a small heap allows fewer. */
    static final long MOST_BYTES = Math.min(32L << 20, Runtime.getRuntime().maxMemory() / 8);

    private static final int MOST_MESSAGES = 16_384;
    /** How many publishes a lane writes before another has its turn. */
    private static final int BATCH = 256;

    private static final long WATCH_MILLIS = 100;
    private static final long OBSTACLE_MILLIS = 20;
    /** How long a stop waits for a broker that is away or blocked. */
    private static final long STOP_NANOS = TimeUnit.SECONDS.toNanos(3);

    private final Link link;
    private final Topologies topologies;
    private final Threads threads;
    private final Room room = new Room(MOST_MESSAGES, MOST_BYTES);
    private final Map<String, Lane> lanes = new ConcurrentHashMap<>();
    private final Set<Lane> watched = ConcurrentHashMap.newKeySet();
    private final BlockingQueue<Lane> ready = new LinkedBlockingQueue<>();
    private final Lock socket = new ReentrantLock();
    private final AtomicBoolean writing = new AtomicBoolean();
    private final AtomicBoolean watching = new AtomicBoolean();
    private volatile @Nullable Connection connection;
    private volatile @Nullable Long stopping;
    private volatile boolean closed;

    Publisher(Link link, Topologies topologies, Threads threads) {
        this.link = link;
        this.topologies = topologies;
        this.threads = threads;
    }

    Lane lane(String name) {
        Lane lane = lanes.get(name);
        return lane != null ? lane : lanes.computeIfAbsent(name, unused -> new Lane(this, topologies));
    }

    void retire(String name) {
        Lane lane = lanes.remove(name);
        if (lane != null) {
            threads.execute(() -> release(lane));
        }
    }

    private void release(Lane lane) {
        // A blocked connection would not answer the close.
        if (blockedBy() != null || !lane.releaseChannel()) {
            threads.later(WATCH_MILLIS, () -> release(lane));
        }
    }

    Room room() {
        return room;
    }

    @Nullable
    String obstacle() {
        return link.obstacle();
    }

    @Nullable
    String blockedBy() {
        return link.isOpen() ? link.obstacle() : null;
    }

    int frameBytes() {
        Connection current = connection;
        return current == null || current.getFrameMax() == 0 ? Wire.FRAME_BYTES : current.getFrameMax();
    }

    void schedule(Lane lane) {
        ready.add(lane);
        if (!writing.get() && writing.compareAndSet(false, true)) {
            threads.execute(this::write);
        }
    }

    /** Writes a lane's only publish on this thread, or else leaves it to the publisher's. */
    void writeLone(Lane lane) {
        Connection current = connection;
        if (current == null || !current.isOpen() || link.obstacle() != null || !socket.tryLock()) {
            schedule(lane);
            return;
        }
        try {
            lane.write(link, current, 1);
            send();
        } finally {
            socket.unlock();
        }
    }

    private void write() {
        Thread.currentThread().setName("warren-publisher");
        try {
            while (!closed) {
                Lane lane = ready.take();
                Connection current = awaitConnection();
                socket.lock();
                try {
                    lane.write(link, current, BATCH);
                    if (ready.isEmpty()) {
                        send();
                    }
                } finally {
                    socket.unlock();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void send() {
        Connection current = connection;
        if (current != null) {
            try {
                BatchingConnection.send(current);
            } catch (IOException e) {
                Link.cut(current);
            }
        }
    }

    /** Waits until the broker is there, has the routes' topology and accepts publishing. */
    private Connection awaitConnection() throws InterruptedException {
        while (true) {
            Connection current = connection;
            if (current != null && current.isOpen() && link.obstacle() == null) {
                return current;
            }
            if (link.isOpen()) {
                Thread.sleep(OBSTACLE_MILLIS);
            }
            try {
                Connection next = link.connection();
                if (!next.equals(current)) {
                    topologies.ensureAll();
                    connection = next;
                }
            } catch (BrokerException e) {
                // The link has it as its obstacle, which a publish that times out names.
                Thread.sleep(OBSTACLE_MILLIS);
            }
        }
    }

    /** Watches a lane's deadlines until it is empty. */
    void watch(Lane lane) {
        watched.add(lane);
        if (closed) {
            abandonLate();
        } else if (watching.compareAndSet(false, true)) {
            threads.later(WATCH_MILLIS, () -> {
                watching.set(false);
                abandonLate();
            });
        }
    }

    private void abandonLate() {
        long now = System.nanoTime();
        Long since = stopping;
        boolean all = closed || (since != null && now - since > STOP_NANOS && link.obstacle() != null);
        for (Lane lane : List.copyOf(watched)) {
            if (watched.remove(lane)
                    && lane.abandon(publish -> all || now - publish.deadline >= 0 || publish.outcome.isCancelled())) {
                watch(lane);
            }
        }
    }

    void stopping() {
        stopping = System.nanoTime();
    }

    void close() {
        closed = true;
        abandonLate();
        link.close();
    }
}
