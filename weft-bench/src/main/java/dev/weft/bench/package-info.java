/**
 * Runs the benchmarks in rounds, alone or in turn with their twins in C, and prints the table. Uses
 * the JDK alone, on one thread of the launcher.
 */
@NullMarked
package dev.weft.bench;

import org.jspecify.annotations.NullMarked;
