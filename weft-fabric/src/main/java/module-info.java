/** The fabric: messages and remote memory access between endpoints, over simple transports. */
module dev.weft.fabric {
  requires static org.jspecify;

  exports dev.weft.fabric;
  exports dev.weft.fabric.engine to
      dev.weft.sim,
      dev.weft.mpi;
  exports dev.weft.fabric.linux to
      dev.weft.ofi,
      dev.weft.ucx,
      dev.weft.mpi,
      dev.weft.cli;
  exports dev.weft.fabric.memory to
      dev.weft.sim,
      dev.weft.mpi;
  exports dev.weft.fabric.platform to
      dev.weft.junit,
      dev.weft.sim,
      dev.weft.mpi;
  exports dev.weft.fabric.provider to
      dev.weft.ofi,
      dev.weft.ucx;
  exports dev.weft.fabric.settings to
      dev.weft.junit,
      dev.weft.sim,
      dev.weft.mpi,
      dev.weft.cli;
  exports dev.weft.fabric.transport to
      dev.weft.sim,
      dev.weft.mpi;
  exports dev.weft.fabric.setup to
      dev.weft.sim,
      dev.weft.mpi,
      dev.weft.cli;

  uses dev.weft.fabric.provider.Provider;
}
