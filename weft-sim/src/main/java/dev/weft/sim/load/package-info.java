/**
 * Gives each simulated rank its own copy of the program's classes, and so its own statics. Their
 * calls that would end the JVM, read a clock, sleep or draw a random number go to {@link
 * dev.weft.sim.load.Hooks} instead. It uses the JDK and the fabric's {@code setup}.
 */
@NullMarked
package dev.weft.sim.load;

import org.jspecify.annotations.NullMarked;
