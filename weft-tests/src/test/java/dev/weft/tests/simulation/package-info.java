/**
 * Weft under its own simulator: see docs/simulation.md. Simulated ranks share these classes and
 * their objects, which is safe because only one simulated thread runs at a time.
 */
package dev.weft.tests.simulation;
