/**
 * The algorithms of the collectives, each as a list of steps for one rank. They touch no memory and
 * send nothing. Uses the JDK alone. A schedule belongs to one thread at a time.
 */
@NullMarked
package dev.weft.mpi.schedule;

import org.jspecify.annotations.NullMarked;
