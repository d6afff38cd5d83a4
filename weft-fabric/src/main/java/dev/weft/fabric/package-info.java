/**
 * The fabric: tagged messages between peers, over simple transports. This package says what works
 * on this machine. Any thread may call it.
 */
@NullMarked
package dev.weft.fabric;

import org.jspecify.annotations.NullMarked;
