/**
 * The embedded broker: Qpid Broker-J's transport, queues and store, behind channels that answer as RabbitMQ's do. What
 * they cannot do as RabbitMQ would, they refuse by name.
 */
@NullMarked
package dev.warren.embedded;

import org.jspecify.annotations.NullMarked;
