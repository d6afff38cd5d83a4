/**
 * The command lines: each command turns its arguments into a job or an answer. Uses picocli for
 * help, and every other package of this module, on the main thread.
 */
@NullMarked
package dev.weft.cli.command;

import org.jspecify.annotations.NullMarked;
