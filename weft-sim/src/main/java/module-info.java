/** The deterministic simulator. Programs reach it through {@code weft check} and JUnit. */
@SuppressWarnings("module") // The modules that use it are built later.
module dev.weft.sim {
  requires static org.jspecify;
  requires dev.weft.fabric;
  requires dev.weft.mpi;
  requires java.management;
  requires jdk.management;

  exports dev.weft.sim.check to
      dev.weft.junit,
      dev.weft.cli;
  exports dev.weft.sim.schedule to
      dev.weft.junit,
      dev.weft.cli;
  exports dev.weft.sim.job to
      dev.weft.junit;
  exports dev.weft.sim.load to
      dev.weft.junit;
}
