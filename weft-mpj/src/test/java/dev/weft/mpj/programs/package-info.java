/**
 * Programs in this dialect. The tests that run them are in {@code weft-tests}, which cannot hold
 * them because it has the other package {@code mpi}. They use nothing but the JDK and the dialect.
 */
package dev.weft.mpj.programs;
