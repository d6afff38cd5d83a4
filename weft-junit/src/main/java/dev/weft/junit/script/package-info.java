/**
 * What each rank of a test runs, in a form that can pass to another class loader or process. It
 * uses the exported API of MPI, and nothing of JUnit.
 */
@NullMarked
package dev.weft.junit.script;

import org.jspecify.annotations.NullMarked;
