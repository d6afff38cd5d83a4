/**
 * UCX as a provider. Uses the fabric's provider interface and its downcalls. Runs under the
 * engine's lock, and so do its callbacks.
 */
@NullMarked
package dev.weft.ucx;

import org.jspecify.annotations.NullMarked;
