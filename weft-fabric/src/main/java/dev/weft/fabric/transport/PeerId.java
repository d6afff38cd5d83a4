package dev.weft.fabric.transport;

/** A peer's identity, (job, index), packed in a long so that hot paths can pass it around. */
public final class PeerId {
  /** In a receive: any source. No peer has it, as jobs and indexes are not negative. */
  public static final long ANY = -1;

  private PeerId() {}

  public static long of(int job, int index) {
    return (long) job << 32 | Integer.toUnsignedLong(index);
  }

  public static int job(long peer) {
    return (int) (peer >> 32);
  }

  public static int index(long peer) {
    return (int) peer;
  }
}
