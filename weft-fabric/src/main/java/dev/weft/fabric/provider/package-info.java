/**
 * What a network library must offer, so that it can carry a transport. Only Weft's own modules see
 * it. Every call is made under the engine's lock, by any thread.
 */
@NullMarked
package dev.weft.fabric.provider;

import org.jspecify.annotations.NullMarked;
