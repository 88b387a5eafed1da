/** Warren under faults and under load, as real processes on real brokers, judged by the bare client. */
@NullMarked
package dev.warren.campaign;

import org.jspecify.annotations.NullMarked;
