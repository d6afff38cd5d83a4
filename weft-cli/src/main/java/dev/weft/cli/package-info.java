/** The entry point of every command in {@code bin}. Uses {@code command}, on the main thread. */
@NullMarked
package dev.weft.cli;

import org.jspecify.annotations.NullMarked;
