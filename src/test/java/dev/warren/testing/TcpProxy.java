package dev.warren.testing;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * A loopback proxy to a broker that can cut, refuse, stall and delay connections. Any thread may call it. Each direction
 * of a connection has a reader and a writer, with a bounded queue between them, so a delay costs no throughput.
 */
public final class TcpProxy implements AutoCloseable {

    private record Chunk(byte[] bytes, long dueNanos) {}

    private final TestBroker target;
    private final ServerSocket listener;
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "tcp-proxy");
        thread.setDaemon(true);
        return thread;
    });
    private volatile boolean refusing;
    private volatile long delayNanos;
    private volatile long allowance = Long.MAX_VALUE;
    private volatile boolean dropped;
    private boolean requestsStalled;
    private boolean repliesStalled;

    private TcpProxy(TestBroker target) {
        this.target = target;
        listener = Unchecked.get(() -> new ServerSocket(0, 128, InetAddress.getLoopbackAddress()));
        threads.execute(this::accept);
    }

    public static TcpProxy to(TestBroker target) {
        return new TcpProxy(target);
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** The broker's URL, through this proxy. */
    public String url() {
        return target.at(port()).url();
    }

    /** How many connections are open. */
    public int connections() {
        return links.size();
    }

    /** Drops every open connection, with what it has not yet passed on. New ones are accepted. */
    public void cut() {
        links.forEach(Link::close);
    }

    /** Cuts, and drops new connections too until {@link #resume}. */
    public void refuse() {
        refusing = true;
        cut();
    }

    /** Holds back all bytes, in both directions, until {@link #resume}. */
    public synchronized void stall() {
        requestsStalled = true;
        repliesStalled = true;
    }

    /** Holds back only what the broker sends (confirms, deliveries, replies) until {@link #resume}. */
    public synchronized void stallReplies() {
        repliesStalled = true;
    }

    /** Ends a stall or a refusal. */
    public synchronized void resume() {
        refusing = false;
        requestsStalled = false;
        repliesStalled = false;
        notifyAll();
    }

    /** Drops what a client sends on one connection past so many bytes, and leaves that connection open. */
    public void dropPast(long bytes) {
        allowance = bytes;
    }

    /** Whether a connection has passed the limit of {@link #dropPast}. */
    public boolean hasDropped() {
        return dropped;
    }

    /** Adds this latency to each direction. */
    public void delay(Duration oneWay) {
        delayNanos = oneWay.toNanos();
    }

    @Override
    public void close() {
        drop(listener);
        refuse();
        threads.shutdownNow();
    }

    private void accept() {
        while (!listener.isClosed()) {
            try {
                connect(listener.accept());
            } catch (IOException closed) {
                return;
            }
        }
    }

    private void connect(Socket client) {
        try {
            Link link = new Link(client, new Socket(target.host(), target.port()));
            links.add(link);
            if (refusing) {
                link.close();
            } else {
                link.pump(link.client, link.server);
                link.pump(link.server, link.client);
            }
        } catch (IOException brokerAway) {
            drop(client);
        }
    }

    private synchronized void awaitFlow(boolean reply) throws InterruptedException {
        while (reply ? repliesStalled : requestsStalled) {
            wait();
        }
    }

    private static void drop(Closeable socket) {
        Unchecked.run(socket::close);
    }

    private final class Link {
        private final Socket client;
        private final Socket server;

        Link(Socket client, Socket server) throws IOException {
            this.client = client;
            this.server = server;
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
        }

        void pump(Socket from, Socket to) {
            BlockingQueue<Chunk> chunks = new ArrayBlockingQueue<>(256);
            threads.submit(() -> read(from, chunks));
            threads.submit(() -> write(chunks, to));
        }

        /** Ends with an empty chunk. */
        private boolean read(Socket from, BlockingQueue<Chunk> chunks) throws InterruptedException {
            byte[] buffer = new byte[16 * 1024];
            int length;
            do {
                try {
                    length = Math.max(0, from.getInputStream().read(buffer));
                } catch (IOException closed) {
                    length = 0;
                }
                chunks.put(new Chunk(Arrays.copyOf(buffer, length), System.nanoTime() + delayNanos));
            } while (length > 0);
            return true;
        }

        /** Takes chunks to the end even when the link is closed, so that the reader never waits for good. */
        private boolean write(BlockingQueue<Chunk> chunks, Socket to) throws InterruptedException {
            Chunk chunk;
            long bytes = 0;
            do {
                chunk = chunks.take();
                TimeUnit.NANOSECONDS.sleep(chunk.dueNanos() - System.nanoTime());
                awaitFlow(to == client);
                bytes += chunk.bytes().length;
                try {
                    if (to == server && bytes > allowance) {
                        dropped = true;
                    } else {
                        to.getOutputStream().write(chunk.bytes());
                    }
                } catch (IOException closed) {
                    close();
                }
            } while (chunk.bytes().length > 0);
            close();
            return true;
        }

        void close() {
            drop(client);
            drop(server);
            links.remove(this);
        }
    }
}
