/**
 * Datatypes: primitives, and the type maps that are derived from them. Uses the fabric's memory
 * package. Everything here is immutable, and any thread may use it.
 */
@NullMarked
package dev.weft.mpi.type;

import org.jspecify.annotations.NullMarked;
