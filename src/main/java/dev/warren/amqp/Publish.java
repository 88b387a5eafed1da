package dev.warren.amqp;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A message on its way to the broker. The lock of its lane guards the fields that change. */
final class Publish {
    final Message message;
    final boolean mandatory;
    /** The {@link System#nanoTime()} at which to give up. */
    final long deadline;

    final CompletableFuture<@Nullable Void> outcome = new CompletableFuture<>();

    /** Its place among all publishes of its lane, which it keeps when it is sent again. */
    long order;
    /** The {@link System#nanoTime()} at which it was last written. */
    long writtenAt;
    /** Whether it was among several on a channel that the broker closed, and so may have been the cause. */
    boolean suspect;
    /** Whether it has had its one more try after finding no route. */
    boolean rerouted;
    /** Why it failed, or will once the confirm that follows its return has come. */
    @Nullable
    BrokerException failure;

    /** Who counts its outcome, if anyone. */
    @Nullable
    Tally tally;

    Publish(Message message, boolean mandatory, long deadline) {
        this.message = message;
        this.mandatory = mandatory;
        this.deadline = deadline;
    }

    int size() {
        return message.body().length;
    }
}
