/** The {@code spring-rabbitmq} component, subclassed so that every route keeps Warren's delivery promises. */
@NullMarked
package dev.warren.component;

import org.jspecify.annotations.NullMarked;
