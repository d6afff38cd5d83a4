/** Wrong programs that do not deadlock, and correct ones that look wrong. */
package dev.weft.tests.checks;
