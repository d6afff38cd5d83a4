/**
 * The transport from an endpoint to itself. Uses the transport and memory packages, and no native
 * access. Runs under the engine's lock.
 */
@NullMarked
package dev.weft.fabric.transport.self;

import org.jspecify.annotations.NullMarked;
