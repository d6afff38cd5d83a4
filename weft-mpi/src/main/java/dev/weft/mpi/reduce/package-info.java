/**
 * The operators that combine elements. Uses the datatypes and the fabric's memory package. A
 * reducer belongs to one thread at a time.
 */
@NullMarked
package dev.weft.mpi.reduce;

import org.jspecify.annotations.NullMarked;
