/** Confirmed publishing, ack tracking, topology, retries and dead letters, on the RabbitMQ client and without Camel. Applications need only {@link dev.warren.amqp.BrokerException}: the other types are public for Warren's own packages, and may change. */
@NullMarked
package dev.warren.amqp;

import org.jspecify.annotations.NullMarked;
