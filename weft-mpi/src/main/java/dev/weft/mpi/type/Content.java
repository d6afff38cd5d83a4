package dev.weft.mpi.type;

import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The primitives of a datatype in order, wherever they lie: what MPI calls its type signature. */
final class Content {
  /** Copies of some content, one after another. */
  record Part(long count, Content content) {}

  final Element element;
  final int alignment;
  final boolean isComplex;
  final @Nullable Element pairValue;

  /** Whether every offset is a multiple of the primitive's size. */
  final boolean isOnGrid;

  private final long bytes;
  private final long primitives;

  /** None in a primitive, and in a type that is empty. */
  private final List<Part> parts;

  private Content(Element element, long bytes, boolean isComplex) {
    this.element = element;
    this.bytes = bytes;
    this.isComplex = isComplex;
    alignment = element.bytes();
    pairValue = null;
    isOnGrid = true;
    primitives = 1;
    parts = List.of();
  }

  /** None of the parts may be empty. */
  Content(List<Part> parts, boolean isOnGrid) {
    Content first = parts.isEmpty() ? of(Element.BYTE) : parts.getFirst().content;
    long bytes = 0;
    long primitives = 0;
    int alignment = 1;
    boolean uniform = true;
    boolean complex = first.isComplex;
    boolean pairs = first.pairValue != null;
    for (Part part : parts) {
      Content content = part.content;
      bytes = Math.addExact(bytes, Math.multiplyExact(part.count, content.bytes));
      primitives += part.count * content.primitives;
      alignment = Math.max(alignment, content.alignment);
      uniform &= content.element == first.element;
      complex &= content.isComplex;
      pairs &= content.pairValue == first.pairValue;
    }
    boolean isPair =
        primitives == 2 && !first.isComplex && parts.getLast().content.element == Element.INT;
    this.parts = parts;
    this.bytes = bytes;
    this.primitives = primitives;
    this.alignment = alignment;
    this.isOnGrid = isOnGrid && parts.stream().allMatch(part -> part.content.isOnGrid);
    element = uniform ? first.element : Element.MIXED;
    isComplex = complex && uniform;
    pairValue = pairs ? first.pairValue : isPair ? first.element : null;
  }

  static Content of(Element element) {
    return new Content(element, element.bytes(), /* isComplex= */ false);
  }

  static Content complex(Element part) {
    return new Content(part, 2L * part.bytes(), /* isComplex= */ true);
  }

  long primitivesIn(long length) {
    return convert(length, it -> it.bytes, it -> it.primitives);
  }

  long bytesOf(long count) {
    return convert(count, it -> it.primitives, it -> it.bytes);
  }

  /** Where a byte of endless copies goes when each number is turned round. */
  long mirrorOf(long position) {
    Content within = this;
    long left = position;
    while (within.element == Element.MIXED && !within.parts.isEmpty()) {
      left %= within.bytes;
      for (Part part : within.parts) {
        within = part.content;
        if (left < part.count * within.bytes) {
          break;
        }
        left -= part.count * within.bytes;
      }
    }
    return position - left + (left ^ (within.element.bytes() - 1));
  }

  /** Takes a prefix of endless copies from one measure to the other, or gives -1 if it cannot. */
  private long convert(long amount, ToLongFunction<Content> from, ToLongFunction<Content> to) {
    if (bytes == 0) {
      return 0;
    }
    long result = 0;
    long left = amount;
    for (Content within = this; ; ) {
      result += left / from.applyAsLong(within) * to.applyAsLong(within);
      left %= from.applyAsLong(within);
      if (left == 0 || within.parts.isEmpty()) {
        return left == 0 ? result : -1;
      }
      for (Part part : within.parts) {
        within = part.content;
        if (left < part.count * from.applyAsLong(within)) {
          break;
        }
        left -= part.count * from.applyAsLong(within);
        result += part.count * to.applyAsLong(within);
      }
    }
  }
}
