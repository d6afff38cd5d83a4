package dev.weft.fabric.memory;

import java.lang.foreign.MemorySegment;

/** Heap memory of the library's own, which grows as needed and can be used again. */
public final class Scratch {
  /** The most that one scratch holds: the size of the largest {@code long[]}. */
  public static final long MAX_BYTES = 8L * (Integer.MAX_VALUE - 8);

  private static final MemorySegment EMPTY = MemorySegment.ofArray(new long[0]);

  private final Span span = new Span();
  private MemorySegment memory = EMPTY;

  /** Makes {@link #span} this long. What it held may be lost. */
  public Span resize(long bytes) {
    if (bytes > memory.byteSize()) {
      memory = MemorySegment.ofArray(new long[Math.toIntExact(Math.ceilDiv(bytes, 8))]);
    }
    span.set(memory, Span.SEGMENT, 0, bytes);
    return span;
  }

  public Span span() {
    return span;
  }

  /** Gives up the memory if there is more of it than is worth keeping. */
  public void trim(long keepBytes) {
    if (memory.byteSize() > keepBytes) {
      memory = EMPTY;
      span.clear();
    }
  }
}
