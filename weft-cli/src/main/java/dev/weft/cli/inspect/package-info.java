/**
 * Finds a user's jobs, asks their ranks how they are, and shows the answers as text, JSON or DOT.
 * Uses {@code host} and the library's reports. Each rank is asked on a virtual thread, and any
 * thread may write to the journal.
 */
@NullMarked
package dev.weft.cli.inspect;

import org.jspecify.annotations.NullMarked;
