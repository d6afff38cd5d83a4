/** The wording of errors. Uses the fabric's failures and the JDK. Runs on any thread. */
@NullMarked
package dev.weft.mpi.error;

import org.jspecify.annotations.NullMarked;
