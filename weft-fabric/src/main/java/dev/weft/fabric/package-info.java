/**
 * Messages and remote memory access between processes, with no MPI and no launcher. Start at {@link
 * dev.weft.fabric.Endpoint}.
 *
 * <p>Any platform or virtual thread may call anything at any time. Calls that move data never wait:
 * they return a {@link dev.weft.fabric.Request}. Calls that wait take a timeout, and all but
 * closing end if the thread is interrupted. Bad arguments throw the JDK's usual exceptions before
 * anything is sent, and all else is a {@link dev.weft.fabric.FabricException}.
 */
@NullMarked
package dev.weft.fabric;

import org.jspecify.annotations.NullMarked;
