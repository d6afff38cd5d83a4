package mpi;

import org.jspecify.annotations.Nullable;

/**
 * Where an item starts and ends, in elements. A marker outranks the data, each at its own end.
 *
 * @param data null if there is none
 * @param lowest where its {@code MPI.LB} markers lie, if it has any
 * @param highest where its {@code MPI.UB} markers lie, if it has any
 */
record MpjBounds(@Nullable Range data, @Nullable Range lowest, @Nullable Range highest) {
  static final MpjBounds NONE = new MpjBounds(null, null, null);
  static final MpjBounds ONE_ELEMENT = new MpjBounds(new Range(0, 1), null, null);

  record Range(long low, long high) {}

  static MpjBounds marker(boolean isLower, boolean isUpper) {
    Range origin = new Range(0, 0);
    return new MpjBounds(null, isLower ? origin : null, isUpper ? origin : null);
  }

  /** Of so many items, the first of which lies at the origin. */
  MpjBounds repeated(long origin, int count, long stride) {
    if (count <= 0) {
      return NONE;
    }
    // Whatever is cut off here is far too large for an array either way.
    long last = (count - 1) * Math.clamp(stride, -1L << 31, 1L << 31);
    Range reach = new Range(origin + Math.min(0, last), origin + Math.max(0, last));
    return new MpjBounds(spread(data, reach), spread(lowest, reach), spread(highest, reach));
  }

  MpjBounds and(MpjBounds other) {
    return new MpjBounds(
        cover(data, other.data), cover(lowest, other.lowest), cover(highest, other.highest));
  }

  long lower() {
    Range range = lowest != null ? lowest : cover(data, highest);
    return range == null ? 0 : range.low;
  }

  long upper() {
    Range range = highest != null ? highest : cover(data, lowest);
    return range == null ? 0 : range.high;
  }

  long extent() {
    return upper() - lower();
  }

  boolean fitInts() {
    Range all = cover(data, cover(lowest, highest));
    return all == null
        || (all.low >= Integer.MIN_VALUE
            && all.high <= Integer.MAX_VALUE
            && all.high - all.low <= Integer.MAX_VALUE);
  }

  private static @Nullable Range spread(@Nullable Range range, Range reach) {
    return range == null ? null : new Range(range.low + reach.low, range.high + reach.high);
  }

  private static @Nullable Range cover(@Nullable Range a, @Nullable Range b) {
    if (a == null || b == null) {
      return a == null ? b : a;
    }
    return new Range(Math.min(a.low, b.low), Math.max(a.high, b.high));
  }
}
