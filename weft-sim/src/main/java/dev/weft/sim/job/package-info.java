/**
 * One run of a job in simulation: its ranks, what stands in for their launcher, and the choices
 * that they meet. It uses the other packages of the simulator but {@code check}. Its state belongs
 * to the thread that has the turn.
 */
@NullMarked
package dev.weft.sim.job;

import org.jspecify.annotations.NullMarked;
