/** One-sided access to the memory of other ranks. */
@NullMarked
package dev.weft.mpi.window;

import org.jspecify.annotations.NullMarked;
