package dev.weft.mpi.boot;

import dev.weft.mpi.file.FileAccess.Place;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A process that no launcher started: a job of one rank. */
final class SoloBootstrap implements Bootstrap {
  private final Map<String, byte[]> values = new ConcurrentHashMap<>();
  private final NameTable names = new NameTable();

  @Override
  public Place place() {
    return new Place(
        0,
        0,
        1,
        /* crowded= */ false,
        0,
        Placement.ONE_HOST,
        new Lineage(Lineage.FIRST, List.of(1), Optional.empty()));
  }

  @Override
  public void put(String key, byte[] value) {
    values.put(key, value);
  }

  @Override
  public void fence() {}

  @Override
  public byte[] get(int job, int rank, String key) throws IOException {
    byte[] value = rank == 0 ? values.get(key) : null;
    if (value == null) {
      throw new IOException("rank " + rank + " has not published " + key);
    }
    return value;
  }

  @Override
  public boolean isLaunched() {
    return false;
  }

  @Override
  public int spawn(List<Recipe> recipes) throws IOException {
    throw new IOException(NO_LAUNCHER);
  }

  @Override
  public void publish(String name, String port) throws IOException {
    names.publish(name, port);
  }

  @Override
  public Optional<String> lookUp(String name) {
    return names.lookUp(name);
  }

  @Override
  public void unpublish(String name, String port) throws IOException {
    names.unpublish(name, port);
  }

  @Override
  public void note(String text) {
    System.err.println("weft: " + text);
  }

  @Override
  public byte[] newSecret() {
    throw new IllegalStateException("a job of one rank has nobody to trust");
  }

  @Override
  public void suspect(int job, int rank, String evidence) {
    throw new IllegalArgumentException("a job of one rank has no rank " + rank);
  }

  @Override
  public boolean hasDied(int job, int rank) {
    return false;
  }

  @Override
  public void leave() {}

  @Override
  public void abort(int status, String cause) {
    end(status, "rank 0 " + cause);
  }

  @Override
  public void end(int status, String report) {
    System.out.flush();
    note(report);
    Runtime.getRuntime().halt(status);
  }
}
