/**
 * Watches a rank, has it say how it is, and lets one rank find deadlocks and stalls among all. Uses
 * the core and the reports. Runs on one thread of its own in each rank, and on the application's
 * threads not at all.
 */
@NullMarked
package dev.weft.mpi.diagnosis;

import org.jspecify.annotations.NullMarked;
