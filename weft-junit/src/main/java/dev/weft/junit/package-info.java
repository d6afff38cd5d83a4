/**
 * The annotation {@link dev.weft.junit.OnRanks}, and the extension behind it. It runs on JUnit's
 * thread, and uses the simulator or {@code process}.
 */
@NullMarked
package dev.weft.junit;

import org.jspecify.annotations.NullMarked;
