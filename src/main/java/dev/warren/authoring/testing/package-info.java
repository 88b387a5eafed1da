/** Runs the YAML tests that lie beside route files, against mock endpoints. */
@NullMarked
package dev.warren.authoring.testing;

import org.jspecify.annotations.NullMarked;
