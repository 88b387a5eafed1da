package dev.warren.amqp;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a waiting or parked message says of its last attempt.
 *
 * @param queue the queue in which it failed, or null if that was a subscriber's private one
 */
public record Failure(String cause, String route, @Nullable String queue, int attempts, Instant at) {}
