/** The mpiJava 1.2 API of MPJ Express, on Weft. */
module dev.weft.mpj {
  requires static org.jspecify;
  requires dev.weft.mpi;

  exports mpi;
}
