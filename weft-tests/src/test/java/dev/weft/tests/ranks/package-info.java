/**
 * Runs many named scenarios on the ranks of one job, and gives them both APIs and every kind of
 * memory. Job runs in the test's JVM, and the rest in the ranks'.
 */
package dev.weft.tests.ranks;
