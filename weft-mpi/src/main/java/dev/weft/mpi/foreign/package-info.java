/**
 * Start-up and endings under other people's launchers, over PMI-1 and PMIx. Uses {@code boot} and
 * the fabric's downcalls. Runs on the threads that {@code boot} does, on one that bounds start-up,
 * and in a shutdown hook.
 */
@NullMarked
package dev.weft.mpi.foreign;

import org.jspecify.annotations.NullMarked;
