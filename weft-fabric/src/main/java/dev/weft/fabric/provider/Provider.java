package dev.weft.fabric.provider;

import java.io.IOException;

/** A network library, as {@link java.util.ServiceLoader} finds it. Making one loads nothing. */
public interface Provider {
  /** The first word of its transports' names. */
  String name();

  /**
   * Loads the library, and opens one endpoint of it.
   *
   * @throws IOException with what is missing, and what to install
   */
  Nic open(Wish wish) throws IOException;
}
