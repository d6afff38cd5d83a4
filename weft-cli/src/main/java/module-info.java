/** The {@code weft} command and the launcher. It exports nothing. */
module dev.weft.cli {
  requires static org.jspecify;
  requires dev.weft.bench;
  requires dev.weft.fabric;
  requires dev.weft.mpi;
  requires dev.weft.selftest;
  requires info.picocli;
  requires java.compiler;
  requires jdk.compiler;
  requires jdk.management;
}
