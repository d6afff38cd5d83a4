/**
 * The program that the ranks run: each benchmark, written against Open MPI's dialect as a user
 * would. The twins in C mirror it.
 */
@NullMarked
package dev.weft.bench.rank;

import org.jspecify.annotations.NullMarked;
