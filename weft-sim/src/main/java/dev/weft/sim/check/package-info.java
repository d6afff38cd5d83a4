/**
 * The search for a schedule under which a program fails, and the report of it. It uses the rest of
 * the simulator, and runs on the thread that calls it.
 */
@NullMarked
package dev.weft.sim.check;

import org.jspecify.annotations.NullMarked;
