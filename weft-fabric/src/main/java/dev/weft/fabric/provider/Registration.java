package dev.weft.fabric.provider;

/** Memory that a {@link Nic} may use. */
public interface Registration extends AutoCloseable {
  /** Who does what with the memory. */
  enum Use {
    /** This side sends or writes from it. */
    SOURCE,
    /** This side receives or reads into it, and may send from it. */
    SINK,
    PEER_READS,
    PEER_WRITES;

    public boolean isLocal() {
      return this == SOURCE || this == SINK;
    }
  }

  /** The library's word for it in local calls. */
  long handle();

  /** What a peer needs in order to read or write it. */
  byte[] key();

  /** Must be called once. */
  @Override
  void close();
}
