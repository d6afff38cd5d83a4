/**
 * The mpiJava 1.2 API, as MPJ Express has it. Start with {@link mpi.MPI}.
 *
 * <p>A buffer is a one-dimensional array and an offset into it. Offsets, displacements and extents
 * count the array's elements, never bytes. Any thread may call, and every error is thrown as an
 * {@link mpi.MPIException}.
 *
 * <p>The package translates onto the core of {@code dev.weft.mpi}. Its only thread is a shutdown
 * hook.
 */
@NullMarked
package mpi;

import org.jspecify.annotations.NullMarked;
