/**
 * The program of the selftest's processes. It uses MPI, on the main thread, for addresses and
 * results only. A second thread ends the job if that hangs.
 */
@NullMarked
package dev.weft.selftest.rank;

import org.jspecify.annotations.NullMarked;
