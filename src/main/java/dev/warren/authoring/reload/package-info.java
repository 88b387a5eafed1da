/** Runs a folder of route files, and keeps the running routes in step with it. */
@NullMarked
package dev.warren.authoring.reload;

import org.jspecify.annotations.NullMarked;
