package dev.weft.mpi.core;

/**
 * The layout of a fabric tag. The context id is the one that the receiver chose.
 *
 * <pre>
 *  63         33 32   31 30                                      0
 * +-------------+-------+-----------------------------------------+
 * | context id  | space | tag, or number of a collective request  |
 * +-------------+-------+-----------------------------------------+
 * </pre>
 */
public final class Tags {
  static final long TAG_BITS = Integer.MAX_VALUE;

  // The spaces, besides that of the user's messages.
  static final long SIDE = 1L << 31;
  static final long BLOCKING = 2L << 31;
  static final long REQUESTS = 3L << 31;

  /** Keeps a long-lived request apart from later ones, whose numbers come round again. */
  static final int PERSISTENT = 1 << 30;

  private static final long SPACE_BITS = 3L << 31;
  private static final int CONTEXT_SHIFT = 33;

  private Tags() {}

  static long of(int contextId, long spaceAndTag) {
    return (long) contextId << CONTEXT_SHIFT | spaceAndTag;
  }

  public static int contextId(long fabricTag) {
    return (int) (fabricTag >>> CONTEXT_SHIFT);
  }

  public static int tag(long fabricTag) {
    return (int) (fabricTag & TAG_BITS);
  }

  /** Whether the message is a point-to-point one, and not a part of a collective. */
  public static boolean isPointToPoint(long fabricTag) {
    return (fabricTag & SPACE_BITS) == 0;
  }

  /** Whether it is of a blocking collective in which all members take part. */
  public static boolean isBlocking(long fabricTag) {
    return (fabricTag & SPACE_BITS) == BLOCKING;
  }

  static boolean isSide(long fabricTag) {
    return (fabricTag & SPACE_BITS) == SIDE;
  }

  public static boolean isOfRequest(long fabricTag) {
    return (fabricTag & SPACE_BITS) == REQUESTS;
  }

  /** Of a collective request among those of its communicator, from 0. */
  static int requestNumber(long fabricTag) {
    return tag(fabricTag) & (PERSISTENT - 1);
  }
}
