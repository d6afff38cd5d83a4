package dev.weft.mpi.window;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import java.util.List;
import java.util.Locale;

/** What each rank has in a window, so that an origin can refuse an access without asking. */
final class Directory {
  /** The length of a rank's memory in a dynamic window, which only that rank knows. */
  static final long UNKNOWN = -1;

  /** One rank's memory: how long it is, what a displacement counts, and what it holds. */
  record Entry(long bytes, long unitBytes, Element element) {}

  private final Errors errors;
  private final List<Entry> entries;

  Directory(Errors errors, List<Entry> entries) {
    this.errors = errors;
    this.entries = entries;
  }

  Entry of(int rank) {
    return entries.get(rank);
  }

  /** Checks the place of at least one element, and returns the offset of its origin in bytes. */
  long offsetOf(int rank, long index, long count, TypeMap type) {
    Entry entry = entries.get(rank);
    if (!entry.element.goesWith(type.element())) {
      throw errors.of(
          ErrorClass.TYPE,
          String.format(
              Locale.ROOT,
              "was given %ss, but rank %d has %ss in the window",
              type.element().keyword(),
              rank,
              entry.element.keyword()));
    }
    if (index < 0) {
      throw errors.of(
          ErrorClass.RANGE, "needs a displacement of at least 0, but was given " + index);
    }
    try {
      long offset = Math.multiplyExact(index, entry.unitBytes);
      long toLast = Math.multiplyExact(count - 1, type.extent());
      long from = Math.addExact(offset, Math.addExact(type.shape().low(), Math.min(0, toLast)));
      long to = Math.addExact(offset, Math.addExact(type.shape().high(), Math.max(0, toLast)));
      if (from < 0 || (entry.bytes != UNKNOWN && to > entry.bytes)) {
        throw outside(rank, from, to, type.element());
      }
      return offset;
    } catch (ArithmeticException overflow) {
      throw errors.of(
          ErrorClass.RANGE,
          String.format(
              Locale.ROOT,
              "was given %s at %,d, which no window could hold",
              type.count(count),
              index));
    }
  }

  private MpiException outside(int rank, long from, long to, Element element) {
    long bytes = entries.get(rank).bytes;
    Element unit = (from | to) % element.bytes() == 0 ? element : Element.BYTE;
    return errors.of(
        ErrorClass.RANGE,
        String.format(
            Locale.ROOT,
            "reaches from index %,d to %,d, but rank %d has %s in the window",
            from / unit.bytes(),
            to / unit.bytes() - 1,
            rank,
            bytes == UNKNOWN ? "nothing before 0" : unit.count(bytes / unit.bytes())));
  }
}
