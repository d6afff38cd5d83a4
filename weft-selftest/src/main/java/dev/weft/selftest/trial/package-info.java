/**
 * Runs a script once on fresh endpoints, and says what went wrong. Uses the fabric's public API
 * alone. Each member has a thread, and the caller's thread watches them.
 */
@NullMarked
package dev.weft.selftest.trial;

import org.jspecify.annotations.NullMarked;
