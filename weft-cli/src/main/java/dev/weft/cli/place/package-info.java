/**
 * Which host each rank runs on: host lists and files, the allocation of Slurm, and {@code
 * --map-by}. It uses {@code host}, contacts no other machine, and has no threads.
 */
@NullMarked
package dev.weft.cli.place;

import org.jspecify.annotations.NullMarked;
