/**
 * MPI itself, beneath the new API and the dialects, which only translate onto it. Uses the fabric
 * and the other internal packages. Runs on the application's threads, and the steps of a request on
 * whichever thread makes progress.
 */
@NullMarked
package dev.weft.mpi.core;

import org.jspecify.annotations.NullMarked;
