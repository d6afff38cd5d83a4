package dev.weft.fabric.linux;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * A few fields of the kernel's {@code struct tcp_info}.
 *
 * @param segmentsIn of any kind, probes and bare acknowledgements included
 * @param probes keep-alive and zero-window probes that have had no answer
 * @param unacknowledged segments in flight
 */
public record TcpInfo(
    int segmentsIn, int probes, int unacknowledged, long millisSinceSent, long millisSinceAck) {
  /** Up to the last field that is read, which came with Linux 4.2. */
  static final int BYTES = 144;

  private static final long PROBES = 3;
  private static final long UNACKED = 24;
  private static final long LAST_DATA_SENT = 44;
  private static final long LAST_ACK_RECV = 56;
  private static final long SEGS_IN = 140;

  static TcpInfo of(MemorySegment struct) {
    return new TcpInfo(
        struct.get(ValueLayout.JAVA_INT, SEGS_IN),
        Byte.toUnsignedInt(struct.get(ValueLayout.JAVA_BYTE, PROBES)),
        struct.get(ValueLayout.JAVA_INT, UNACKED),
        Integer.toUnsignedLong(struct.get(ValueLayout.JAVA_INT, LAST_DATA_SENT)),
        Integer.toUnsignedLong(struct.get(ValueLayout.JAVA_INT, LAST_ACK_RECV)));
  }

  /** A receiver that is out of memory leaves data unacknowledged, and yet answers each retry. */
  public boolean isAnswerOwed() {
    return probes > 0 || (unacknowledged > 0 && millisSinceSent < millisSinceAck);
  }
}
