/**
 * Message passing among the processes of a job. Open a {@link dev.weft.mpi.Session}, take its
 * {@link dev.weft.mpi.Communicator}, and send {@link dev.weft.mpi.Data}.
 *
 * <p>These classes translate onto the core. Any thread, platform or virtual, may call them. An
 * interrupt does not end a wait, and is still set afterwards.
 */
@NullMarked
package dev.weft.mpi;

import org.jspecify.annotations.NullMarked;
