/**
 * The task pool. Uses the core and objects. Tasks are encoded by the thread that submits them, and
 * results decoded by the one that asks. In between they are bytes, which a routine moves under the
 * engine's lock. A worker runs tasks on the thread that serves.
 */
@NullMarked
package dev.weft.mpi.pool;

import org.jspecify.annotations.NullMarked;
