/**
 * The harness for tests that run Weft's commands as a user would. Uses the JDK and AssertJ. Runs on
 * the test's thread, with one more thread for each stream of a command.
 */
@NullMarked
package dev.weft.tests;

import org.jspecify.annotations.NullMarked;
