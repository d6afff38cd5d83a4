package dev.weft.fabric;

/** What is known of a message before it is received. */
public final class Envelope {
  private final Peer peer;
  private final boolean tagged;
  private final long tag;
  private final long length;

  Envelope(Peer peer, boolean tagged, long tag, long length) {
    this.tagged = tagged;
    this.peer = peer;
    this.tag = tag;
    this.length = length;
  }

  /** Who sent it. */
  public Peer peer() {
    return peer;
  }

  /** Its tag, or 0 if it has none. */
  public long tag() {
    return tag;
  }

  /** Its length in bytes. */
  public long length() {
    return length;
  }

  @Override
  public String toString() {
    return Job.size(length) + (tagged ? " with tag " + tag : " without a tag") + " from " + peer;
  }
}
