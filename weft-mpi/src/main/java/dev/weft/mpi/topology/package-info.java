/**
 * Grids and graphs of ranks, and the communicators that have them. Uses the core. A topology is
 * immutable, and any thread may use it. Ranks keep their order: none is ever renumbered.
 */
@NullMarked
package dev.weft.mpi.topology;

import org.jspecify.annotations.NullMarked;
