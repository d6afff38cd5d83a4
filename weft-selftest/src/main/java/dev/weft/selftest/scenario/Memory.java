package dev.weft.selftest.scenario;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.SplittableRandom;

/** Buffers, and what to fill them with. */
final class Memory {
  private static final int NOISE_LONGS = 48 * 1024;
  private static final MemorySegment NOISE = newNoise();

  private Memory() {}

  /** Zeros on the heap or off it, aligned for atomics. */
  static MemorySegment allocate(long bytes, SplittableRandom dice) {
    return dice.nextBoolean()
        ? MemorySegment.ofArray(new long[(int) Math.ceilDiv(bytes, Long.BYTES)]).asSlice(0, bytes)
        : Arena.ofAuto().allocate(bytes, Long.BYTES);
  }

  /**
   * Read-only bytes that the same dice give again. None is zero, as those of a fresh buffer are.
   */
  static MemorySegment noise(long bytes, SplittableRandom dice) {
    return NOISE.asSlice(dice.nextLong(NOISE.byteSize() - bytes), bytes);
  }

  private static MemorySegment newNoise() {
    SplittableRandom random = new SplittableRandom(0);
    long[] words = new long[NOISE_LONGS];
    for (int i = 0; i < words.length; i++) {
      words[i] = random.nextLong() | 0x0101_0101_0101_0101L;
    }
    return MemorySegment.ofArray(words).asReadOnly();
  }
}
