/** The HTTP server of a running Warren: the page, the health probes and the metrics. Also the export of traces. */
@NullMarked
package dev.warren.console;

import org.jspecify.annotations.NullMarked;
