package dev.weft.tests.ranks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;

/** The kinds of memory that a call may be given. */
public enum Memory {
  ARRAY,
  HEAP_BUFFER,
  SLICED_HEAP_BUFFER,
  HEAP_VIEW,
  BIG_ENDIAN_HEAP,
  READ_ONLY_HEAP,
  DIRECT_BYTES,
  SLICED_DIRECT_VIEW,
  BIG_ENDIAN_DIRECT,
  READ_ONLY_DIRECT,
  MAPPED,
  HEAP_SEGMENT,
  CONFINED_SEGMENT,
  SHARED_SEGMENT,
  AUTO_SEGMENT;

  public static final List<Memory> WRITABLE =
      Stream.of(values())
          .filter(kind -> kind != READ_ONLY_HEAP && kind != READ_ONLY_DIRECT)
          .toList();

  private static final int GUARD_BYTES = 16;

  /** So that no element is aligned. */
  private static final int ODD_GUARD_BYTES = 19;

  /** Memory of this kind that holds the values, between guards. */
  public Block holding(Api api, Type type, byte[] values) {
    // The dialect starts at index 0, so only a slice can have a guard in front.
    int front = api.isDialect() ? 0 : GUARD_BYTES;
    int bytes = ODD_GUARD_BYTES + values.length + GUARD_BYTES;
    Type element = type == Type.BOOLEAN && this != ARRAY ? Type.BYTE : type;
    Layout layout =
        switch (this) {
          case ARRAY, HEAP_BUFFER, SLICED_HEAP_BUFFER -> inArray(element, bytes, front);
          case HEAP_VIEW, BIG_ENDIAN_HEAP, READ_ONLY_HEAP ->
              viewOf(ByteBuffer.allocate(bytes), element);
          case DIRECT_BYTES -> bytesOf(ByteBuffer.allocateDirect(bytes), front);
          case SLICED_DIRECT_VIEW, BIG_ENDIAN_DIRECT, READ_ONLY_DIRECT ->
              viewOf(ByteBuffer.allocateDirect(bytes), element);
          case MAPPED -> viewOf(mapped(bytes), element);
          case HEAP_SEGMENT -> sliceOf(MemorySegment.ofArray(new long[bytes / 8 + 1]));
          case CONFINED_SEGMENT -> sliceOf(Arena.ofConfined().allocate(bytes));
          case SHARED_SEGMENT -> sliceOf(Arena.ofShared().allocate(bytes));
          case AUTO_SEGMENT -> sliceOf(Arena.ofAuto().allocate(bytes));
        };
    boolean swapped = !order().equals(ByteOrder.nativeOrder()) && !api.isDialect();
    return new Block(this, type, values, layout, swapped);
  }

  /**
   * Where the values lie.
   *
   * @param given what a call is given
   * @param skipped the bytes of that before the values
   * @param whole all the memory, guards included: a segment or a {@code boolean[]}
   * @param front the bytes of that before the values
   */
  record Layout(Object given, int skipped, Object whole, int front) {}

  private Layout inArray(Type type, int bytes, int front) {
    int length = bytes / type.bytes + 1;
    Object array = Array.newInstance(type.primitive, length);
    if (type == Type.BOOLEAN) {
      return new Layout(array, front, array, front);
    }
    Buffer buffer = Type.wrap(array);
    MemorySegment whole = MemorySegment.ofBuffer(buffer);
    if (this == SLICED_HEAP_BUFFER) {
      Buffer slice = buffer.position(GUARD_BYTES / type.bytes).slice();
      return new Layout(
          slice instanceof ByteBuffer raw ? raw.order(order()) : slice, 0, whole, GUARD_BYTES);
    }
    return new Layout(this == ARRAY ? array : buffer, front, whole, front);
  }

  private static Layout bytesOf(ByteBuffer buffer, int front) {
    return new Layout(
        buffer.order(ByteOrder.nativeOrder()), front, MemorySegment.ofBuffer(buffer), front);
  }

  private Layout viewOf(ByteBuffer buffer, Type type) {
    ByteBuffer slice = buffer.slice(ODD_GUARD_BYTES, buffer.capacity() - ODD_GUARD_BYTES);
    ByteBuffer given = WRITABLE.contains(this) ? slice : slice.asReadOnlyBuffer();
    return new Layout(
        type.view(given.order(order())), 0, MemorySegment.ofBuffer(buffer), ODD_GUARD_BYTES);
  }

  private static Layout sliceOf(MemorySegment segment) {
    return new Layout(segment.asSlice(ODD_GUARD_BYTES), 0, segment, ODD_GUARD_BYTES);
  }

  private ByteOrder order() {
    return this == BIG_ENDIAN_HEAP || this == BIG_ENDIAN_DIRECT
        ? ByteOrder.BIG_ENDIAN
        : ByteOrder.nativeOrder();
  }

  private static ByteBuffer mapped(int bytes) {
    try (FileChannel file =
        FileChannel.open(
            Files.createTempFile("weft-test", ".mapped"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE)) {
      return file.map(FileChannel.MapMode.READ_WRITE, 0, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
