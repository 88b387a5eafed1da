/** The benchmark's driver, which starts the broker and the contenders, times them and checks their work. */
@NullMarked
package dev.warren.bench;

import org.jspecify.annotations.NullMarked;
