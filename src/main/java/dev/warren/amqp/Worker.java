package dev.warren.amqp;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Works on one message at a time. A task has the turn until it passes it, which it may do later and from any thread.
 * A task that waits for a confirm may give up the turn meanwhile; such tasks are resumed in the order in which they
 * began to wait, and before new work is taken. A worker holds a thread only while a task runs.
 */
public final class Worker {
    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

    private final Executor threads;
    private final Source source;
    private final Queue<Resumption> resumptions = new ArrayDeque<>();
    private @Nullable Turn turn;
    private boolean running;

    /** A piece of work. It must pass the turn. */
    public interface Task {
        /** Runs on a thread of the pool. */
        void run(Turn turn);
    }

    /** Where new work comes from. */
    interface Source {
        /** Called under the worker's lock. */
        @Nullable
        Task next();
    }

    private record Resumption(CompletableFuture<?> after, Task task) {}

    /** The right to work. */
    public final class Turn {
        private Turn() {}

        /** Lets the next task run. A second call does nothing. */
        public void pass() {
            synchronized (Worker.this) {
                if (!equals(turn)) {
                    return;
                }
                turn = null;
                if (running) {
                    return;
                }
            }
            wake();
        }

        /** Passes the turn, and runs the task in a new one after the future has completed. */
        public void passUntil(CompletableFuture<?> future, Task task) {
            resumeAfter(future, task);
            pass();
        }
    }

    Worker(Executor threads, Source source) {
        this.threads = threads;
        this.source = source;
    }

    /** Runs the task once the future has completed and the tasks given before it have run. */
    public void resumeAfter(CompletableFuture<?> future, Task task) {
        synchronized (this) {
            resumptions.add(new Resumption(future, task));
        }
        Futures.onEnd(future, failure -> wake());
    }

    /** Looks for work, and says whether this worker was free to. A busy one looks by itself when it is done. */
    boolean wake() {
        synchronized (this) {
            if (running || turn != null) {
                return false;
            }
            running = true;
        }
        threads.execute(this::work);
        return true;
    }

    private void work() {
        while (true) {
            Task task;
            Turn taken;
            synchronized (this) {
                task = turn == null ? next() : null;
                if (task == null) {
                    running = false;
                    return;
                }
                taken = new Turn();
                turn = taken;
            }
            try {
                task.run(taken);
            } catch (RuntimeException | Error e) {
                LOG.error("A route's step failed outside of Camel's error handling", e);
                taken.pass();
            }
        }
    }

    private @Nullable Task next() {
        Resumption oldest = resumptions.peek();
        return oldest != null && oldest.after().isDone() ? resumptions.remove().task() : source.next();
    }
}
