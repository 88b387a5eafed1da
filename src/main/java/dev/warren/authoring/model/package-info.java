/** Turns route files into Camel's definitions, and puts them into a context. */
@NullMarked
package dev.warren.authoring.model;

import org.jspecify.annotations.NullMarked;
