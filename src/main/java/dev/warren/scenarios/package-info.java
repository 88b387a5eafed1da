/**
 * RabbitMQ's six tutorials as Camel routes. Each builder has a twin in {@code routes/}, and takes its settings from
 * {@code application.properties}. They use Camel alone, so that they can be pasted into another application.
 */
@NullMarked
package dev.warren.scenarios;

import org.jspecify.annotations.NullMarked;
