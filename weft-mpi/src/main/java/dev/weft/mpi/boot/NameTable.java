package dev.weft.mpi.boot;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The names that the jobs of one launcher have published. Any thread may call it. */
public final class NameTable {
  private static final int MOST_NAMES = 10_000;

  private final Map<String, String> ports = new HashMap<>();

  /**
   * Adds a name.
   *
   * @throws IOException with the reason, if it is refused
   */
  public synchronized void publish(String name, String port) throws IOException {
    if (ports.containsKey(name)) {
      throw new IOException("it is published already");
    }
    if (ports.size() == MOST_NAMES) {
      throw new IOException(MOST_NAMES + " names are published, which is the limit");
    }
    ports.put(name, port);
  }

  public synchronized Optional<String> lookUp(String name) {
    return Optional.ofNullable(ports.get(name));
  }

  /**
   * Removes a name.
   *
   * @throws IOException with the reason, unless it stands for this port
   */
  public synchronized void unpublish(String name, String port) throws IOException {
    if (!ports.remove(name, port)) {
      throw new IOException(
          ports.containsKey(name) ? "it stands for another port" : "it is not published");
    }
  }
}
