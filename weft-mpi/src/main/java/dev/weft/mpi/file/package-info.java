/** Files that the ranks of a communicator share. */
@NullMarked
package dev.weft.mpi.file;

import org.jspecify.annotations.NullMarked;
