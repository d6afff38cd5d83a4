/**
 * Jobs that start, find and join other jobs. Uses the core, start-up, and the fabric's endpoints
 * for ports. Runs on the calling thread.
 */
@NullMarked
package dev.weft.mpi.dynamic;

import org.jspecify.annotations.NullMarked;
