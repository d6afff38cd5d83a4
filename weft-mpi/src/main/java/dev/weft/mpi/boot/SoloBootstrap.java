package dev.weft.mpi.boot;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A process that no launcher started: a job of one rank. */
final class SoloBootstrap implements Bootstrap {
  private final Map<String, byte[]> values = new ConcurrentHashMap<>();

  @Override
  public Place place() {
    return new Place(0, 0, 1, /* crowded= */ false, 0, List.of());
  }

  @Override
  public void put(String key, byte[] value) {
    values.put(key, value);
  }

  @Override
  public void fence() {}

  @Override
  public byte[] get(int rank, String key) throws IOException {
    byte[] value = rank == 0 ? values.get(key) : null;
    if (value == null) {
      throw new IOException("rank " + rank + " has not published " + key);
    }
    return value;
  }

  @Override
  public void note(String text) {
    System.err.println("weft: " + text);
  }

  @Override
  public byte[] secret() {
    throw new IllegalStateException("a job of one rank has nobody to trust");
  }

  @Override
  public void suspect(int rank) {
    throw new IllegalArgumentException("a job of one rank has no rank " + rank);
  }

  @Override
  public void leave() {}

  @Override
  public void abort(int status, String cause) {
    System.out.flush();
    note("rank 0 " + cause);
    Runtime.getRuntime().halt(status);
  }
}
