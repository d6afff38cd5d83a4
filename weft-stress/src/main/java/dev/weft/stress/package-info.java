/**
 * Races on the shared-memory inbox, for jcstress to run: see {@code dev/stress}. Uses the fabric's
 * internals, from the class path. Each actor is a thread that stands for a process.
 */
@NullMarked
package dev.weft.stress;

import org.jspecify.annotations.NullMarked;
