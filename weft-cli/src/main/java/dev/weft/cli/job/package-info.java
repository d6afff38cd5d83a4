/**
 * Runs a job: starts the ranks, serves their control channel, decides who is to blame, and ends
 * them. Uses {@code host}, {@code program} and {@code output}. The thread that calls {@link
 * dev.weft.cli.job.Job#run} makes every decision. One thread for each rank and one for each
 * connection tell it what happens, as events on a queue.
 */
@NullMarked
package dev.weft.cli.job;

import org.jspecify.annotations.NullMarked;
