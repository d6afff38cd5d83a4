/**
 * Opens the transports that the settings ask for and the machine allows. Uses the transports and
 * the linux, platform and settings packages. Runs on the thread that opens an endpoint.
 */
@NullMarked
package dev.weft.fabric.setup;

import org.jspecify.annotations.NullMarked;
