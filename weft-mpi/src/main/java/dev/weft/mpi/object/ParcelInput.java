package dev.weft.mpi.object;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/** Reads a parcel's payload. */
final class ParcelInput extends InputStream {
  private final MemorySegment memory;
  private long position;

  ParcelInput(MemorySegment memory) {
    this.memory = memory;
  }

  @Override
  public int read() {
    return available() == 0 ? -1 : Byte.toUnsignedInt(memory.get(JAVA_BYTE, position++));
  }

  @Override
  public int read(byte[] bytes, int from, int most) {
    Objects.checkFromIndexSize(from, most, bytes.length);
    int count = Math.min(most, available());
    MemorySegment.copy(memory, JAVA_BYTE, position, bytes, from, count);
    position += count;
    return count == 0 && most > 0 ? -1 : count;
  }

  @Override
  public int available() {
    return (int) Math.min(Integer.MAX_VALUE, memory.byteSize() - position);
  }
}
