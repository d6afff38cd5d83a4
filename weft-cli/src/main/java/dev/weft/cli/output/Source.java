package dev.weft.cli.output;

import java.io.InputStream;

/** One output stream of one rank. */
public interface Source {
  InputStream stream();

  /** Whether more may come than is available now. */
  boolean isLive();

  /**
   * Whether its end will never come. One thread asks this every {@link Pipe#LOOK}, once the rank
   * has been ended.
   */
  boolean isAbandoned();
}
