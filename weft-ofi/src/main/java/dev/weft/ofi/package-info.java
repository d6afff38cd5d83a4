/**
 * libfabric as a provider. Uses the fabric's provider interface and its downcalls. Runs under the
 * engine's lock.
 */
@NullMarked
package dev.weft.ofi;

import org.jspecify.annotations.NullMarked;
