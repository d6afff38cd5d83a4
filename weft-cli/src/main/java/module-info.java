/** The {@code weft} command and the launcher. It exports nothing. */
module dev.weft.cli {
  requires static org.jspecify;
  requires com.google.gson;
  requires dev.weft.bench;
  requires dev.weft.fabric;
  requires dev.weft.mpi;
  requires dev.weft.selftest;
  requires dev.weft.sim;
  requires info.picocli;
  requires java.compiler;
  requires jdk.compiler;
  requires jdk.management;

  opens dev.weft.cli.host to
      com.google.gson;
  opens dev.weft.cli.remote to
      com.google.gson;
  opens dev.weft.cli.site to
      com.google.gson;
  opens dev.weft.cli.inspect to
      com.google.gson;
}
