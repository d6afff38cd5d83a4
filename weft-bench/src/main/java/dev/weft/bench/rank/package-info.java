/**
 * The program that the ranks run: each benchmark, written against Open MPI's dialect as a user
 * would. twins.c mirrors it. One thread a rank.
 */
@NullMarked
package dev.weft.bench.rank;

import org.jspecify.annotations.NullMarked;
