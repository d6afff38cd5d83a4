/**
 * Files that the ranks of a communicator share. Start with {@link dev.weft.mpi.file.OpenFile}. Uses
 * the core and the fabric. A blocking call runs on its caller's thread, and a request on a task of
 * its own. Errors are deferred inside, and get their subject where a call returns.
 */
@NullMarked
package dev.weft.mpi.file;

import org.jspecify.annotations.NullMarked;
