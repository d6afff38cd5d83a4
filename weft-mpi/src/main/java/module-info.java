/** MPI for the JVM. Start with {@code dev.weft.mpi.Session}. */
module dev.weft.mpi {
  requires static org.jspecify;
  requires dev.weft.fabric;

  exports dev.weft.mpi.boot to
      dev.weft.cli;
}
