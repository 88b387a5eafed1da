/** Finds and reads the files that people edit, and says where in them a problem lies. */
@NullMarked
package dev.warren.authoring.source;

import org.jspecify.annotations.NullMarked;
