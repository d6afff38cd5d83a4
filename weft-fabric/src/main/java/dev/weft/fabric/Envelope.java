package dev.weft.fabric;

import java.util.Locale;

/** What is known of a message before it is received. */
public final class Envelope {
  private final Peer peer;
  private final long tag;
  private final long length;

  Envelope(Peer peer, long tag, long length) {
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
    return String.format(Locale.ROOT, "%,d bytes with tag %d from %s", length, tag, peer);
  }
}
