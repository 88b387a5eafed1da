/** The {@code warren} command line: settings, start-up, output and one class for each command. */
@NullMarked
package dev.warren.cli;

import org.jspecify.annotations.NullMarked;
