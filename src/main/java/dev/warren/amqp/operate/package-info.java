/** What an operator does at the broker. The commands and the console share it. */
@NullMarked
package dev.warren.amqp.operate;

import org.jspecify.annotations.NullMarked;
