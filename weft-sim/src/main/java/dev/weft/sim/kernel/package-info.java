/**
 * Simulated time, threads and processes. Each simulated thread is a virtual one, and only the one
 * that has the turn runs. It uses the fabric's {@code platform}.
 */
@NullMarked
package dev.weft.sim.kernel;

import org.jspecify.annotations.NullMarked;
