/**
 * Calls into the C library of Linux. Uses the memory package. Each instance belongs to one thread
 * at a time.
 */
@NullMarked
package dev.weft.fabric.linux;

import org.jspecify.annotations.NullMarked;
