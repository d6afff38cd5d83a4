/** MPI for the JVM. Start with {@link dev.weft.mpi.Session}. */
module dev.weft.mpi {
  requires static org.jspecify;
  requires static jdk.jfr;
  requires dev.weft.fabric;
  requires java.management;
  requires jdk.management;
  requires jdk.net;

  exports dev.weft.mpi;
  exports dev.weft.mpi.boot to
      dev.weft.mpj,
      dev.weft.junit,
      dev.weft.sim,
      dev.weft.cli,
      dev.weft.openmpi;
  exports dev.weft.mpi.diagnosis to
      dev.weft.mpj,
      dev.weft.openmpi;
  exports dev.weft.mpi.report to
      dev.weft.cli;
  exports dev.weft.mpi.dynamic to
      dev.weft.openmpi;
  exports dev.weft.mpi.core to
      dev.weft.mpj,
      dev.weft.junit,
      dev.weft.sim,
      dev.weft.openmpi;
  exports dev.weft.mpi.object to
      dev.weft.mpj;
  exports dev.weft.mpi.reduce to
      dev.weft.mpj,
      dev.weft.openmpi;
  exports dev.weft.mpi.error to
      dev.weft.junit,
      dev.weft.mpj,
      dev.weft.sim,
      dev.weft.cli,
      dev.weft.openmpi;
  exports dev.weft.mpi.file to
      dev.weft.openmpi;
  exports dev.weft.mpi.topology to
      dev.weft.mpj,
      dev.weft.openmpi;
  exports dev.weft.mpi.type to
      dev.weft.mpj,
      dev.weft.openmpi;
  exports dev.weft.mpi.window to
      dev.weft.openmpi;
}
