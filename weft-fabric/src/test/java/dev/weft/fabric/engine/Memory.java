package dev.weft.fabric.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Random;

/** Makes payloads. Only native memory can take the bulk lane. */
enum Memory {
  HEAP,
  NATIVE;

  MemorySegment zeros(int length) {
    return this == HEAP ? MemorySegment.ofArray(new byte[length]) : Arena.ofAuto().allocate(length);
  }

  MemorySegment random(long seed, int length) {
    byte[] bytes = new byte[length];
    new Random(seed).nextBytes(bytes);
    return zeros(length).copyFrom(MemorySegment.ofArray(bytes));
  }

  /** Checks as many bytes as both hold. */
  static void assertArrived(MemorySegment sent, MemorySegment received) {
    long common = Math.min(sent.byteSize(), received.byteSize());
    assertThat(MemorySegment.mismatch(sent, 0, common, received, 0, common))
        .as("the first wrong byte of %d", common)
        .isEqualTo(-1);
  }

  static long heapInUse() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
