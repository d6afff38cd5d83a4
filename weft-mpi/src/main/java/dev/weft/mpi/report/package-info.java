/**
 * What ranks say of themselves, and what follows from it: who waits for whom, whether that is a
 * deadlock, why, and the words for it. It is all plain data and functions, for the ranks and for
 * the command line. Uses the core's vocabulary. Runs on any thread.
 */
@NullMarked
package dev.weft.mpi.report;

import org.jspecify.annotations.NullMarked;
