package dev.weft.fabric.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Supplier;

/** Each kind of memory that a span covers, with a way to its bytes that uses no span. */
enum Kind {
  BYTES,
  SHORTS,
  CHARS,
  INTS,
  FLOATS,
  LONGS,
  DOUBLES,
  BOOLEANS,
  HEAP_BUFFER,
  HEAP_VIEW,
  DIRECT_BUFFER,
  DIRECT_VIEW,
  HEAP_SEGMENT,
  NATIVE_SEGMENT,
  CONFINED_SEGMENT,
  CONFINED_BUFFER;

  static final int SIZE = 64;

  /** Memory of {@link #SIZE} bytes, and what it holds now. */
  record Sample(Object memory, Supplier<byte[]> contents) {}

  Sample holding(byte[] bytes, Arena confined) {
    if (this == BOOLEANS) {
      return booleans(bytes);
    }
    MemorySegment segment = allocate(confined).copyFrom(MemorySegment.ofArray(bytes));
    // A buffer's position and limit must make no difference.
    Object memory =
        switch (this) {
          case HEAP_BUFFER, DIRECT_BUFFER, CONFINED_BUFFER ->
              segment.asByteBuffer().position(5).limit(9);
          case HEAP_VIEW, DIRECT_VIEW ->
              segment.asByteBuffer().order(ByteOrder.nativeOrder()).asIntBuffer().position(3);
          case HEAP_SEGMENT, NATIVE_SEGMENT, CONFINED_SEGMENT -> segment;
          default -> segment.heapBase().orElseThrow();
        };
    return new Sample(memory, () -> segment.toArray(JAVA_BYTE));
  }

  private MemorySegment allocate(Arena confined) {
    return switch (this) {
      case BYTES, BOOLEANS -> MemorySegment.ofArray(new byte[SIZE]);
      case SHORTS -> MemorySegment.ofArray(new short[SIZE / 2]);
      case CHARS -> MemorySegment.ofArray(new char[SIZE / 2]);
      case INTS -> MemorySegment.ofArray(new int[SIZE / 4]);
      case FLOATS -> MemorySegment.ofArray(new float[SIZE / 4]);
      case LONGS -> MemorySegment.ofArray(new long[SIZE / 8]);
      case DOUBLES -> MemorySegment.ofArray(new double[SIZE / 8]);
      case HEAP_BUFFER, HEAP_VIEW, HEAP_SEGMENT ->
          MemorySegment.ofArray(new byte[SIZE + 3]).asSlice(3);
      case DIRECT_BUFFER, DIRECT_VIEW ->
          MemorySegment.ofBuffer(ByteBuffer.allocateDirect(SIZE + 3)).asSlice(3);
      case NATIVE_SEGMENT -> Arena.ofAuto().allocate(SIZE);
      case CONFINED_SEGMENT, CONFINED_BUFFER -> confined.allocate(SIZE);
    };
  }

  /** What this memory gives back for a byte that was put in it. */
  byte keep(byte value) {
    return this == BOOLEANS && value != 0 ? 1 : value;
  }

  private static Sample booleans(byte[] bytes) {
    boolean[] booleans = new boolean[SIZE];
    for (int i = 0; i < SIZE; i++) {
      booleans[i] = bytes[i] < 0;
    }
    return new Sample(
        booleans,
        () -> {
          byte[] now = new byte[SIZE];
          for (int i = 0; i < SIZE; i++) {
            now[i] = (byte) (booleans[i] ? 1 : 0);
          }
          return now;
        });
  }
}
