/** The scenarios of {@code weft selftest}. */
module dev.weft.selftest {
  requires static org.jspecify;
  requires dev.weft.fabric;
  requires dev.weft.mpi;

  exports dev.weft.selftest to
      dev.weft.cli;
}
