/**
 * Merges the output of the ranks, and the words of the launcher, into two streams of whole lines.
 * Uses the JDK alone. Each stream of each rank has a thread, which blocks when the reader is slow.
 */
@NullMarked
package dev.weft.cli.output;

import org.jspecify.annotations.NullMarked;
