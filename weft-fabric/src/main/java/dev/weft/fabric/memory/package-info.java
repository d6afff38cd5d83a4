/**
 * The buffer layer: the only code that touches payload, whatever kind of memory holds it. Uses the
 * JDK alone. A span belongs to one thread at a time.
 */
@NullMarked
package dev.weft.fabric.memory;

import org.jspecify.annotations.NullMarked;
