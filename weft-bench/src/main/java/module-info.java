/** The benchmarks of {@code weft bench}. */
module dev.weft.bench {
  requires static org.jspecify;
  requires static dev.weft.fabric;
  requires static dev.weft.mpi;
  requires static dev.weft.openmpi;

  exports dev.weft.bench to
      dev.weft.cli;
}
