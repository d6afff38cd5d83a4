/**
 * Tag matching, at a cost that does not grow with unrelated entries. Uses the JDK alone. Runs under
 * the engine's lock.
 */
@NullMarked
package dev.weft.fabric.match;

import org.jspecify.annotations.NullMarked;
