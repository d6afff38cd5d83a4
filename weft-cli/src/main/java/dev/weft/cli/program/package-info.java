/**
 * Turns what a user typed for PROGRAM into the command that a rank executes, compiling a source
 * file on the way. Uses {@code host} and the compiler, on the main thread.
 */
@NullMarked
package dev.weft.cli.program;

import org.jspecify.annotations.NullMarked;
