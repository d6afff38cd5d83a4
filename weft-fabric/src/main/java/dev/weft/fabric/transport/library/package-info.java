/**
 * The transport over a network library, written once for all providers. Uses the provider
 * interface, and another transport for its lifelines. Runs under the engine's lock.
 */
@NullMarked
package dev.weft.fabric.transport.library;

import org.jspecify.annotations.NullMarked;
