package dev.weft.mpi.trace;

import java.util.Locale;

/**
 * The start or the end of a link.
 *
 * @param peer such as "rank 1"
 * @param route such as "tcp to 10.0.0.2:4000", or nothing if there never was one
 * @param detail the cause of a loss as it was observed, or nothing
 */
public record Connection(Change change, String peer, String route, String detail) {
  /** What has become of the link. */
  public enum Change {
    OPENED,
    /** One of the two has closed its session. */
    CLOSED,
    LOST;

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
