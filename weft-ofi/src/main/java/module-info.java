/** The transports over libfabric. It exports nothing. */
module dev.weft.ofi {
  requires static org.jspecify;
  requires dev.weft.fabric;

  provides dev.weft.fabric.provider.Provider with
      dev.weft.ofi.OfiProvider;
}
