/** The fabric: tagged messages between peers, over simple transports. */
module dev.weft.fabric {
  requires static org.jspecify;

  exports dev.weft.fabric.settings to
      dev.weft.mpi,
      dev.weft.cli;
}
