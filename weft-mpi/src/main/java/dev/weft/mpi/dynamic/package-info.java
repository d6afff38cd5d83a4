/** Jobs that start, find and join other jobs. */
@NullMarked
package dev.weft.mpi.dynamic;

import org.jspecify.annotations.NullMarked;
