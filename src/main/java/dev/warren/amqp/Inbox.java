package dev.warren.amqp;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The deliveries of one route that have not started, and the workers that share them, so that none is idle while
 * another has a backlog. Thread-safe; no call blocks.
 */
final class Inbox implements Worker.Source {
    /** Copies that may wait for a thread: enough to keep it busy. */
    private static final int MOST_QUEUED = 2;

    private final Threads threads;
    private final Function<Delivery, Worker.Task> start;

    private final Queue<Delivery> ready = new ArrayDeque<>();
    private final Map<Delivery, Future<?>> delayed = new LinkedHashMap<>();
    private volatile List<Worker> workers = List.of();
    private CompletableFuture<@Nullable Void> quiet = new CompletableFuture<>();
    private boolean paused = true;
    private int stuck;
    private int busy;
    private long busyBytes;
    private int resting;
    private int queued;

    Inbox(Threads threads, Function<Delivery, Worker.Task> start) {
        this.threads = threads;
        this.start = start;
    }

    void add(Delivery delivery) {
        synchronized (this) {
            ready.add(delivery);
        }
        for (Worker worker : workers) {
            if (worker.wake()) {
                return;
            }
        }
    }

    /** Adds a delivery after a while, and then tells {@code onDue}, as it does if the delivery is removed before. */
    synchronized void addLater(Delivery delivery, long millis, Runnable onDue) {
        CompletableFuture<@Nullable Void> wait = new CompletableFuture<>();
        Future<?> alarm = threads.alarm(millis, () -> wait.complete(null));
        delayed.put(delivery, wait);
        Futures.onEnd(wait, cancelled -> {
            alarm.cancel(false);
            onDue.run();
            if (cancelled == null) {
                threads.execute(() -> due(delivery));
            }
        });
    }

    private void due(Delivery delivery) {
        synchronized (this) {
            if (delayed.remove(delivery) == null) {
                return;
            }
            ready.add(delivery);
        }
        workers.forEach(Worker::wake);
    }

    /** Takes out deliveries that have not started, oldest first. */
    synchronized List<Delivery> remove(Predicate<Delivery> which) {
        List<Delivery> removed = new ArrayList<>();
        ready.removeIf(delivery -> which.test(delivery) && removed.add(delivery));
        for (Delivery delivery : List.copyOf(delayed.keySet())) {
            Future<?> wait = which.test(delivery) ? delayed.remove(delivery) : null;
            if (wait != null) {
                wait.cancel(false);
                removed.add(delivery);
            }
        }
        return removed;
    }

    @Override
    public Worker.@Nullable Task next() {
        Delivery delivery;
        synchronized (this) {
            delivery = paused || stuck > 0 || isFull() ? null : ready.poll();
            if (delivery == null) {
                return null;
            }
            busy++;
            busyBytes += delivery.size();
        }
        return start.apply(delivery);
    }

    /** What has started takes memory, and a stop has to finish it. */
    private boolean isFull() {
        return queued >= MOST_QUEUED || (busyBytes >= Publisher.MOST_BYTES && busy >= workers.size());
    }

    /** Lets that many workers start deliveries. The number changes only while none is busy. */
    void resume(int workerCount) {
        synchronized (this) {
            paused = false;
            if (workers.size() != workerCount) {
                workers = Stream.generate(() -> new Worker(threads, this))
                        .limit(workerCount)
                        .toList();
            }
        }
        workers.forEach(Worker::wake);
    }

    /** Starts no more deliveries. The future completes when none is busy. */
    synchronized CompletableFuture<@Nullable Void> pause() {
        paused = true;
        if (busy == 0) {
            return CompletableFuture.completedFuture(null);
        }
        if (quiet.isDone()) {
            quiet = new CompletableFuture<>();
        }
        return quiet;
    }

    synchronized boolean isPaused() {
        return paused;
    }

    /** Counts failures that can be stored nowhere. While there are any, no delivery starts. */
    void stuck(int change) {
        synchronized (this) {
            stuck += change;
        }
        workers.forEach(Worker::wake);
    }

    synchronized boolean isStuck() {
        return stuck > 0;
    }

    /** Counts deliveries that are being worked on or settled, and those that only wait in an aggregator. */
    void count(Delivery delivery, int busyChange, int restingChange) {
        CompletableFuture<@Nullable Void> reached;
        boolean freed;
        synchronized (this) {
            boolean full = isFull();
            busy += busyChange;
            busyBytes += (long) busyChange * delivery.size();
            resting += restingChange;
            reached = busy == 0 && paused ? quiet : null;
            freed = full && !isFull();
        }
        if (reached != null) {
            reached.complete(null);
        }
        if (freed) {
            workers.forEach(Worker::wake);
        }
    }

    synchronized void forgetResting() {
        resting = 0;
    }

    /** Counts the copies of deliveries that wait in memory for a thread. */
    void queued(int change) {
        synchronized (this) {
            queued += change;
        }
        if (change < 0) {
            workers.forEach(Worker::wake);
        }
    }

    synchronized int busy() {
        return busy;
    }

    synchronized int resting() {
        return resting;
    }
}
