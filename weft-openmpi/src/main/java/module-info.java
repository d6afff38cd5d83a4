/** The API of Open MPI's Java bindings, on Weft. */
module dev.weft.openmpi {
  requires static org.jspecify;
  requires dev.weft.mpi;

  exports mpi;
}
