/** Confirmed publishing, ack tracking, topology, retries and dead letters, on the RabbitMQ client and without Camel. */
@NullMarked
package dev.warren.amqp;

import org.jspecify.annotations.NullMarked;
