/**
 * One-sided access to the memory of other ranks, built on messages so that it is the same on every
 * transport. An access goes from {@code Accesses} into the {@code Lane} to its target, and in a
 * {@code Batch} to that rank's {@code Server}, whose {@code Executor} carries it out.
 *
 * <p>The engine's lock guards all that changes here. The application's threads take it, and an
 * {@code Agent} does the rest on whichever thread makes progress, the background one included.
 */
@NullMarked
package dev.weft.mpi.window;

import org.jspecify.annotations.NullMarked;
