/**
 * What the members do in each scenario. Uses the fabric's public API and the trial package. Runs on
 * the members' threads.
 */
@NullMarked
package dev.weft.selftest.scenario;

import org.jspecify.annotations.NullMarked;
