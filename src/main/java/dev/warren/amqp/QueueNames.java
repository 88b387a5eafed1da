package dev.warren.amqp;

import java.nio.charset.StandardCharsets;
import java.util.UUID;

/** The names of the queues that Warren adds. One that would pass 255 bytes has its base shortened and hashed. */
public final class QueueNames {
    private QueueNames() {}

    /** Where a queue's messages wait after the given attempt has failed, counting from one. */
    public static String retry(String queue, int attempt) {
        return join(queue, ".retry." + attempt);
    }

    /** Where the failures of a queue, or of a route with a private queue, are parked. */
    public static String dead(String queueOrRoute) {
        return join(queueOrRoute, ".dead");
    }

    /** Whether the name is one that {@link #dead} gives. */
    public static boolean isDead(String queue) {
        return queue.endsWith(".dead");
    }

    /** The exclusive queue that whoever reads a dead queue holds meanwhile. */
    public static String lock(String deadQueue) {
        return join(deadQueue, ".lock");
    }

    static String privateQueue(String owner) {
        return join("warren." + owner, "." + Message.newId());
    }

    private static String join(String base, String suffix) {
        if (Wire.isShort(base + suffix)) {
            return base + suffix;
        }
        String tail = "-" + UUID.nameUUIDFromBytes(base.getBytes(StandardCharsets.UTF_8)) + suffix;
        String head = base;
        while (!Wire.isShort(head + tail)) {
            head = head.substring(0, head.offsetByCodePoints(head.length(), -1));
        }
        return head + tail;
    }
}
