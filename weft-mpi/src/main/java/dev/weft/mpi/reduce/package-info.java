/**
 * Element types, and the built-in operators that combine them. Uses the fabric's memory package. A
 * reducer belongs to one thread at a time.
 */
@NullMarked
package dev.weft.mpi.reduce;

import org.jspecify.annotations.NullMarked;
