package dev.weft.fabric.memory;

import java.lang.foreign.MemorySegment;

/**
 * The address space as one segment. Because it is a constant, the JIT reduces an access through it
 * to a plain load or store. Loading this class needs native access.
 */
public final class RawMemory {
  @SuppressWarnings("restricted")
  public static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  private RawMemory() {}
}
