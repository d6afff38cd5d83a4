/**
 * What the engine asks of a transport: an ordered lane for frames, and perhaps a lane for bulk
 * data. Uses the memory and platform packages. Calls run under the engine's lock, unless they say
 * otherwise.
 */
@NullMarked
package dev.weft.fabric.transport;

import org.jspecify.annotations.NullMarked;
