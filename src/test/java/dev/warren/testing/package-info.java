/** Fixtures shared by the tests: brokers, a proxy that misbehaves, a bare client and {@code warren} processes. */
@NullMarked
package dev.warren.testing;

import org.jspecify.annotations.NullMarked;
