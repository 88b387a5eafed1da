package dev.warren.amqp;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A broker's threads. The pool grows with the work that is running, so that no route waits for another's thread;
 * its callers bound that work. Tasks given after {@link #close()} are dropped.
 *
 * <p>While a task waits, exactly one thread is on its way to it, and calls the next on arrival. So the threads that
 * are awake do most of a burst of short tasks, and hundreds of busy routes do not wake one thread each.
 */
final class Threads implements Executor {
    private static final int IDLE_SECONDS = 10;

    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean called = new AtomicBoolean();
    private final AtomicInteger count = new AtomicInteger();
    private final ThreadPoolExecutor pool = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            task -> new Thread(task, "warren-" + count.incrementAndGet()),
            new ThreadPoolExecutor.DiscardPolicy());
    private final ScheduledThreadPoolExecutor clock = new ScheduledThreadPoolExecutor(
            1, task -> new Thread(task, "warren-clock"), new ThreadPoolExecutor.DiscardPolicy());

    Threads() {
        clock.setRemoveOnCancelPolicy(true);
    }

    @Override
    public void execute(Runnable task) {
        if (!pool.isShutdown()) {
            tasks.add(task);
            callThread();
        }
    }

    private void callThread() {
        if (!tasks.isEmpty() && called.compareAndSet(false, true)) {
            try {
                pool.execute(this::serve);
            } catch (OutOfMemoryError noThread) {
                // The JVM has said that it cannot start one. The task stays, for a running thread or the next call.
                called.set(false);
            }
        }
    }

    private void serve() {
        called.set(false);
        while (!pool.isShutdown()) {
            Runnable task = tasks.poll();
            if (task == null) {
                return;
            }
            callThread();
            task.run();
            // An interrupt was meant for that task.
            Thread.interrupted();
        }
    }

    ExecutorService pool() {
        return pool;
    }

    /** Runs a task on the pool after a while. */
    void later(long millis, Runnable task) {
        var unused = alarm(millis, () -> execute(task));
    }

    /** Runs a task that never blocks on the clock's own thread after a while, unless it is cancelled. */
    Future<?> alarm(long millis, Runnable task) {
        return clock.schedule(task, millis, TimeUnit.MILLISECONDS);
    }

    void close() {
        clock.shutdownNow();
        pool.shutdownNow();
    }
}
