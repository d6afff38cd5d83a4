/**
 * Where a rank's events go: to Java Flight Recorder, and to the file of {@code --trace}. Uses the
 * platform, and knows nothing of communicators or the engine. Events are told on any thread, and
 * "weft-trace" does whatever about them may take long.
 */
@NullMarked
package dev.weft.mpi.trace;

import org.jspecify.annotations.NullMarked;
