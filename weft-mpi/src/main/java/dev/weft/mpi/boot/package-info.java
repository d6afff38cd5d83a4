/**
 * Start-up: how a rank learns its place in the job and the addresses of the others. Uses the
 * fabric's settings and the JDK. Runs on the thread that opens the session, and later on any thread
 * that first contacts a peer.
 */
@NullMarked
package dev.weft.mpi.boot;

import org.jspecify.annotations.NullMarked;
