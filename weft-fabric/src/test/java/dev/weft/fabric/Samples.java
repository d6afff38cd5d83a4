package dev.weft.fabric;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.SplittableRandom;

/** Memory to send, and to receive into. */
final class Samples {
  static final int SMALL = 8;

  /** Above every eager limit, and a multiple of no chunk. */
  static final int LARGE = 256 * 1024 + 3;

  private Samples() {}

  static MemorySegment room(long bytes) {
    return Arena.ofAuto().allocate(bytes, Long.BYTES);
  }

  static MemorySegment pattern(int bytes, long seed) {
    byte[] data = new byte[bytes];
    new SplittableRandom(seed).nextBytes(data);
    return room(bytes).copyFrom(MemorySegment.ofArray(data));
  }

  static MemorySegment word(long value) {
    return MemorySegment.ofArray(new long[] {value});
  }

  static long longIn(MemorySegment word) {
    return word.get(JAVA_LONG, 0);
  }

  static void assertSame(MemorySegment actual, MemorySegment expected) {
    assertThat(actual.mismatch(expected)).as("the first wrong byte").isEqualTo(-1);
  }
}
