package dev.weft.mpi.object;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.weft.fabric.settings.Setting;
import dev.weft.mpi.core.Parcel;
import dev.weft.mpi.type.Element;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/** Collects a parcel's bytes, of which there may be more than a byte array holds. */
final class ParcelOutput extends OutputStream {
  private static final int FIRST_BYTES = 256;

  private final long mostBytes;
  private MemorySegment memory = MemorySegment.ofArray(new long[FIRST_BYTES / Long.BYTES]);
  private long length;

  ParcelOutput(long mostBytes) {
    this.mostBytes = mostBytes;
    memory.set(JAVA_BYTE, length++, Parcel.OBJECT);
  }

  @Override
  public void write(int value) throws IOException {
    reserve(1);
    memory.set(JAVA_BYTE, length++, (byte) value);
  }

  @Override
  public void write(byte[] bytes, int from, int count) throws IOException {
    Objects.checkFromIndexSize(from, count, bytes.length);
    reserve(count);
    MemorySegment.copy(bytes, from, memory, JAVA_BYTE, length, count);
    length += count;
  }

  Parcel parcel() {
    return Parcel.of(memory.asSlice(0, length));
  }

  private void reserve(int count) throws Refusal {
    long needed = length + count;
    if (needed > mostBytes) {
      throw new Refusal(
          "it is larger than "
              + Setting.OBJECT_SIZE.flag()
              + ", which is "
              + Element.BYTE.count(mostBytes));
    }
    if (needed > memory.byteSize()) {
      MemorySegment larger = Parcel.allocate(Math.clamp(length + length / 2, needed, mostBytes));
      if (larger == null) {
        throw new Refusal("the heap has no room for more than " + Element.BYTE.count(length));
      }
      MemorySegment.copy(memory, 0, larger, 0, length);
      memory = larger;
    }
  }
}
