package dev.weft.mpi.file;

import dev.weft.fabric.memory.Span;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.type.Element;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** Working memory for a piece of an access, seen as the JDK and as the fabric want it. */
final class Stage {
  /** The longest piece. No access holds more of its data at a time for one destination. */
  static final int BYTES = 1 << 20;

  private final boolean direct;
  private ByteBuffer buffer = ByteBuffer.allocate(0);
  private MemorySegment memory = MemorySegment.ofBuffer(buffer);
  private Span span = new Span();

  /** Only a direct one goes to the kernel without another copy. */
  Stage(boolean direct) {
    this.direct = direct;
  }

  /** Makes it at least this long. What it held may be lost. */
  Stage reserve(int bytes) {
    if (bytes > buffer.capacity()) {
      int capacity = Math.max(bytes, Math.min(BYTES, 2 * buffer.capacity()));
      try {
        buffer = direct ? ByteBuffer.allocateDirect(capacity) : ByteBuffer.allocate(capacity);
      } catch (OutOfMemoryError noRoom) {
        throw Faults.of(
            ErrorClass.MEMORY,
            "needs " + Element.BYTE.count(capacity) + " of working memory: " + noRoom.getMessage());
      }
      memory = MemorySegment.ofBuffer(buffer);
      span = Span.of(buffer);
    }
    return this;
  }

  ByteBuffer buffer(int from, int length) {
    return buffer.slice(from, length);
  }

  MemorySegment memory() {
    return memory;
  }

  Span span() {
    return span;
  }
}
