/**
 * Objects as messages: encoding behind limits, and the collectives of parcels. Uses the core. Runs
 * on the calling thread, never under the engine's lock, since a codec is the user's code.
 */
@NullMarked
package dev.weft.mpi.object;

import org.jspecify.annotations.NullMarked;
