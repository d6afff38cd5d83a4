/** Tests of the commands in {@code bin}, through real processes. Uses the harness. */
@NullMarked
package dev.weft.tests.launcher;

import org.jspecify.annotations.NullMarked;
