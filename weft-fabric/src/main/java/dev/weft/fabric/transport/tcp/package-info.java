/**
 * The transport over TCP, through the C library or through NIO alone. Uses the transport, memory,
 * linux, platform and settings packages. Runs under the engine's lock, and never blocks.
 */
@NullMarked
package dev.weft.fabric.transport.tcp;

import org.jspecify.annotations.NullMarked;
