/** Runs a JUnit test on many ranks. See {@link dev.weft.junit.OnRanks}. */
module dev.weft.junit {
  requires static org.jspecify;
  requires transitive dev.weft.mpi;
  requires transitive org.junit.jupiter.api;
  requires dev.weft.fabric;
  requires dev.weft.sim;
  requires java.management;

  exports dev.weft.junit;

  opens dev.weft.junit to
      org.junit.platform.commons;
}
