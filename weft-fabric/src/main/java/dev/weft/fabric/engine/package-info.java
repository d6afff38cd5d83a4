/**
 * The protocol, written once for every transport: matching, eager and rendezvous sends, credits,
 * waiting and closing. Uses every other fabric package but the transports themselves. Any thread
 * may call {@link dev.weft.fabric.engine.Engine}; all else runs under its lock.
 */
@NullMarked
package dev.weft.fabric.engine;

import org.jspecify.annotations.NullMarked;
