/**
 * The transport between processes on one Linux host. Uses the transport, memory, linux and settings
 * packages. Runs under the engine's lock, beside other processes that hold no lock.
 */
@NullMarked
package dev.weft.fabric.transport.shm;

import org.jspecify.annotations.NullMarked;
