/** The programs that are timed. Each runs in a process of its own, with only its own libraries. */
@NullMarked
package dev.warren.bench.contenders;

import org.jspecify.annotations.NullMarked;
