package dev.warren.amqp;

import java.util.concurrent.TimeUnit;

/** A cap on messages and on their bytes. Any thread enters and leaves. A message of any size fits an empty room. */
public final class Room {
    private final int mostMessages;
    private final long mostBytes;
    private int messages;
    private long bytes;
    private int waiting;

    /** A room that is full at either figure. */
    public Room(int mostMessages, long mostBytes) {
        this.mostMessages = mostMessages;
        this.mostBytes = mostBytes;
    }

    /** Waits for a place, and says whether it got one in time. */
    public synchronized boolean enter(int size, long nanos) throws InterruptedException {
        long left = nanos;
        while (!tryEnter(size)) {
            if (left <= 0) {
                return false;
            }
            long start = System.nanoTime();
            waiting++;
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } finally {
                waiting--;
            }
            left -= System.nanoTime() - start;
        }
        return true;
    }

    synchronized boolean tryEnter(int size) {
        if (messages >= mostMessages || bytes >= mostBytes) {
            return false;
        }
        messages++;
        bytes += size;
        return true;
    }

    synchronized boolean holdsOne() {
        return messages == 1;
    }

    /** Gives back the places of some messages, of that size in all. */
    public synchronized void leave(int count, long size) {
        messages -= count;
        bytes -= size;
        if (waiting > 0) {
            notifyAll();
        }
    }
}
