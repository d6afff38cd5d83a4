/**
 * The API of Open MPI's Java bindings, as a thin translation onto Weft's MPI core. Its statics are
 * per class loader. Any thread may call it.
 */
@NullMarked
package mpi;

import org.jspecify.annotations.NullMarked;
