/**
 * The simulated transport. It keeps the contract of {@code Transport} and no more, so connections
 * take time, may cross, and fill up. It uses {@code kernel} and the fabric's {@code transport}.
 */
@NullMarked
package dev.weft.sim.network;

import org.jspecify.annotations.NullMarked;
