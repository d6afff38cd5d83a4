/**
 * Runs a test's ranks as processes on this machine, with no more of a launcher than that takes.
 * Each connection and each output has a thread, and the test's thread waits for the verdict.
 */
@NullMarked
package dev.weft.junit.process;

import org.jspecify.annotations.NullMarked;
