/** Finds what is wrong with route files, without a broker and without starting them. */
@NullMarked
package dev.warren.authoring.check;

import org.jspecify.annotations.NullMarked;
