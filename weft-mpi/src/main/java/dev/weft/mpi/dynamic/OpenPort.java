package dev.weft.mpi.dynamic;

import dev.weft.mpi.core.LocalRank;

/** A place at which a group can accept others. It closes with its session at the latest. */
public final class OpenPort {
  static final String PREFIX = "port:";

  final Line line;
  private final String name;

  public OpenPort(LocalRank local) {
    local.checkOpen();
    line = new Line(local, local.errors());
    name = PREFIX + line.endpoint().address();
  }

  /** One word of ASCII, which holds the port's address and its secret. */
  public String name() {
    return name;
  }

  /** Fails every connect that waits here, and any accept. Closing again does nothing. */
  public void close() {
    line.close();
  }
}
