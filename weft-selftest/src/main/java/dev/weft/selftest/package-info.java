/**
 * Starts the job of a selftest, and turns its journal into the table. Runs on one thread of the
 * launcher, and opens no endpoint.
 */
@NullMarked
package dev.weft.selftest;

import org.jspecify.annotations.NullMarked;
