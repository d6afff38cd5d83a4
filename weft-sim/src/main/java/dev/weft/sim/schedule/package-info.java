/**
 * What makes one simulated run differ from another: a seed, and the choices that it stands for. It
 * uses only the JDK, and has no threads.
 */
@NullMarked
package dev.weft.sim.schedule;

import org.jspecify.annotations.NullMarked;
