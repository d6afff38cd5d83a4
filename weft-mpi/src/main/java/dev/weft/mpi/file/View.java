package dev.weft.mpi.file;

import dev.weft.fabric.memory.Shape;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import java.nio.ByteOrder;

/**
 * The bytes of a file that one rank sees: those that copies of a filetype pick, laid end to end
 * from a displacement on. An <em>offset</em> says where a byte lies in the file, a
 * <em>position</em> where it is among those that are seen, and an <em>index</em> is a position in
 * etypes.
 */
public final class View {
  /** No access reaches past this offset, so that no sum of offsets overflows. */
  static final long MAX_OFFSET = 1L << 62;

  private final long displacement;
  private final TypeMap etype;
  private final TypeMap filetype;
  private final ByteOrder order;

  /** As many copies of the filetype as a file could hold. */
  private final Shape tiles;

  /** Checks all that does not depend on how the file was opened. */
  public View(long displacement, TypeMap etype, TypeMap filetype, ByteOrder order) {
    checkOffset(displacement, "a displacement");
    if (etype.size() == 0 || filetype.size() % etype.size() != 0) {
      throw Faults.of(
          ErrorClass.TYPE,
          "needs a filetype that is made of whole etypes, but the filetype has "
              + Element.BYTE.count(filetype.size())
              + " and the etype "
              + etype.size());
    }
    if (filetype.size() > 0 && (filetype.trueLowerBound() < 0 || filetype.extent() <= 0)) {
      throw Faults.of(
          ErrorClass.TYPE, "needs a filetype whose extent is above 0, and no offset below 0");
    }
    this.displacement = displacement;
    this.etype = etype;
    this.filetype = filetype;
    this.order = order;
    long spare = MAX_OFFSET - displacement - filetype.shape().high();
    long copies =
        filetype.size() == 0 || spare < 0
            ? 0
            : Math.min(spare / filetype.extent() + 1, MAX_OFFSET / filetype.size());
    tiles = Shape.repeat(copies, filetype.extent(), filetype.shape());
  }

  static View ofAllBytes() {
    TypeMap bytes = TypeMap.of(Element.BYTE);
    return new View(0, bytes, bytes, ByteOrder.nativeOrder());
  }

  static void checkOffset(long bytes, String what) {
    if (bytes < 0 || bytes > MAX_OFFSET) {
      throw Faults.of(
          ErrorClass.ARGUMENT, "needs " + what + " from 0 to 2^62 bytes, but was given " + bytes);
    }
  }

  public long displacement() {
    return displacement;
  }

  View from(long displacement) {
    return new View(displacement, etype, filetype, order);
  }

  long etypeBytes() {
    return etype.size();
  }

  boolean swapsBytes() {
    return !order.equals(ByteOrder.nativeOrder());
  }

  /** Whether offsets grow with positions, from one copy of the filetype to the next too. */
  boolean isAscending() {
    return tiles.isAscending();
  }

  void checkWritable() {
    if (!filetype.shape().isAscending()) {
      throw Faults.of(
          ErrorClass.TYPE,
          "needs a filetype whose parts are in order and do not overlap, since the file is open for writing");
    }
  }

  void checkWholeEtypes(long length) {
    if (length % etype.size() != 0) {
      throw Faults.of(
          ErrorClass.TYPE,
          "needs whole etypes of "
              + Element.BYTE.count(etype.size())
              + ", but was given "
              + Element.BYTE.count(length));
    }
  }

  void checkHolds(TypeMap type) {
    if (!etype.element().goesWith(type.element())) {
      throw Faults.of(
          ErrorClass.TYPE,
          "was given "
              + type.element().keyword()
              + "s, but the view is of "
              + etype.element().keyword()
              + "s");
    }
  }

  /** Returns where an access ends, and refuses one that the view has no room for. */
  long endOf(long position, long length) {
    if (length > 0 && (position < 0 || length > tiles.size() - position)) {
      throw Faults.of(
          ErrorClass.ARGUMENT,
          filetype.size() == 0
              ? "needs " + Element.BYTE.count(length) + ", but the view's filetype is empty"
              : "would reach past the limit of 2^62 bytes in a file");
    }
    return position + length;
  }

  long positionOf(long index) {
    if (index < 0 || index > MAX_OFFSET / etype.size()) {
      throw Faults.of(
          ErrorClass.ARGUMENT,
          "needs an offset from 0 to " + MAX_OFFSET / etype.size() + ", but was given " + index);
    }
    return index * etype.size();
  }

  long indexOf(long position) {
    return position / etype.size();
  }

  long offsetOf(long position) {
    return displacement + tiles.offsetOf(position);
  }

  /** Like {@link #offsetOf}, for a position that has not been checked. */
  long checkedOffsetOf(long position) {
    return filetype.size() == 0 ? displacement : offsetOf(endOf(position, 1) - 1);
  }

  /** How many bytes from a position on are known to be adjacent: at least one. */
  long runAt(long position) {
    return tiles.runAt(position);
  }

  /** The position of the first etype that starts at or after the end of a file of this size. */
  long positionAfter(long size) {
    long low = 0;
    for (long high = indexOf(tiles.size()); low < high; ) {
      long middle = (low + high) >>> 1;
      if (offsetOf(middle * etype.size()) < size) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low * etype.size();
  }
}
