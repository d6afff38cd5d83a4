/** The transport over UCX. It exports nothing. */
module dev.weft.ucx {
  requires static org.jspecify;
  requires dev.weft.fabric;

  provides dev.weft.fabric.provider.Provider with
      dev.weft.ucx.UcxProvider;
}
