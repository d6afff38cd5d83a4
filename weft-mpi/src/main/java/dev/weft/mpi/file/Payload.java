package dev.weft.mpi.file;

import dev.weft.fabric.memory.Span;
import dev.weft.mpi.core.Operand;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/** The user's memory in an access, as the bytes that the file holds for it. */
final class Payload {
  private final Span memory;
  private final TypeMap type;
  private final boolean swaps;

  Payload(Operand operand, boolean swaps) {
    memory = operand.span();
    type = operand.type();
    this.swaps = swaps && (type.element() == Element.MIXED || type.element().bytes() > 1);
  }

  long length() {
    return memory.length();
  }

  TypeMap type() {
    return type;
  }

  /** Copies a part to the start of a stage. */
  void pack(long from, Stage stage, int length) {
    move(from, stage.reserve(length), length, /* packs= */ true);
  }

  /** Fills a part from the start of a stage, which that may spoil. */
  void unpack(long from, Stage stage, int length) {
    move(from, stage, length, /* packs= */ false);
  }

  private void move(long from, Stage stage, int length, boolean packs) {
    if (!swaps) {
      copy(from, stage, 0, length, packs);
      return;
    }
    // A piece may start and end within a primitive. Those bytes go one by one, as a struct's do.
    int unit = type.element().bytes();
    int head = unit == 1 ? length : Math.min(length, Math.floorMod(-from, unit));
    int body = (length - head) / unit * unit;
    mirror(from, stage, 0, head, packs);
    mirror(from, stage, head + body, length, packs);
    if (body > 0 && packs) {
      copy(from + head, stage, head, body, packs);
      reverse(stage.memory().asSlice(head, body), unit);
    } else if (body > 0) {
      reverse(stage.memory().asSlice(head, body), unit);
      copy(from + head, stage, head, body, packs);
    }
  }

  private void mirror(long from, Stage stage, int start, int end, boolean packs) {
    for (int at = start; at < end; at++) {
      copy(type.mirrorOf(from + at), stage, at, 1, packs);
    }
  }

  private void copy(long from, Stage stage, int at, int length, boolean packs) {
    try {
      if (packs) {
        memory.copyTo(from, stage.span(), at, length);
      } else {
        stage.span().copyTo(at, memory, from, length);
      }
    } catch (IllegalStateException arenaClosed) {
      throw Errors.deferred().bufferFreed();
    }
  }

  private static void reverse(MemorySegment primitives, int unit) {
    ValueLayout layout =
        switch (unit) {
          case Short.BYTES -> ValueLayout.JAVA_SHORT_UNALIGNED;
          case Integer.BYTES -> ValueLayout.JAVA_INT_UNALIGNED;
          default -> ValueLayout.JAVA_LONG_UNALIGNED;
        };
    MemorySegment.copy(
        primitives,
        layout.withOrder(ByteOrder.LITTLE_ENDIAN),
        0,
        primitives,
        layout.withOrder(ByteOrder.BIG_ENDIAN),
        0,
        primitives.byteSize() / unit);
  }
}
