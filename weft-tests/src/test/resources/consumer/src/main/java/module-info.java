module app {
  requires dev.weft.mpi;
}
