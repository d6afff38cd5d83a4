/**
 * Every setting, declared once, and the values that one process was given. Uses the JDK alone, and
 * is immutable, so any thread may read it.
 */
@NullMarked
package dev.weft.fabric.settings;

import org.jspecify.annotations.NullMarked;
