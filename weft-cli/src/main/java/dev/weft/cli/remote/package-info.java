/**
 * Other hosts. The launcher starts an <em>agent</em> on each, by ssh or srun, and talks to it over
 * a trunk on that command's pipes. The agent starts the ranks, and relays their output, their
 * control connections and questions to them. It uses {@code site}, {@code trunk} and what those
 * use. On each side one thread reads the other's messages, and never waits for anything else.
 */
@NullMarked
package dev.weft.cli.remote;

import org.jspecify.annotations.NullMarked;
