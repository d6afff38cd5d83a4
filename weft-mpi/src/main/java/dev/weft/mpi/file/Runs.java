package dev.weft.mpi.file;

import dev.weft.fabric.memory.Span;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * The runs of bytes that an access takes in a window of the file, in ascending order. Runs of one
 * length at even distances share an entry, so a regular view needs one however fine it is:
 *
 * <pre>
 * +-----------------------+--------+--------+-------+
 * | start, in the window  | length | stride | count |   ints, as they go to an aggregator
 * +-----------------------+--------+--------+-------+
 * </pre>
 */
final class Runs {
  private static final int START = 0;
  private static final int LENGTH = 1;
  private static final int STRIDE = 2;
  private static final int COUNT = 3;
  private static final int ENTRY = 4;

  /** Is shown each run. */
  interface Visitor {
    /**
     * One run.
     *
     * @param packed where it starts when the runs lie side by side
     */
    void visit(int start, int length, int packed);
  }

  private int[] entries = new int[ENTRY];
  private int used;

  /**
   * Becomes the runs of a view from a position on, and returns their bytes. They stop at the end of
   * the access or of the window, and where the view turns back or skips more than a gap.
   */
  int collect(View view, long position, long end, long window, int windowBytes, int maxGap) {
    clear();
    int start = 0;
    int reached = 0;
    long next = position;
    while (next < end) {
      long offset = view.offsetOf(next) - window;
      if (offset < reached || offset >= windowBytes || offset - reached > maxGap) {
        break;
      }
      if (offset > reached) {
        add(start, reached - start);
        start = (int) offset;
      }
      int length = (int) Math.min(Math.min(view.runAt(next), end - next), windowBytes - offset);
      reached = (int) offset + length;
      next += length;
    }
    add(start, reached - start);
    return (int) (next - position);
  }

  private void add(int start, int length) {
    if (length == 0) {
      return;
    }
    int last = used - ENTRY;
    if (used > 0 && entries[last + LENGTH] == length) {
      int distance = start - entries[last + START];
      if (entries[last + COUNT] == 1) {
        entries[last + STRIDE] = distance;
      }
      if (distance == entries[last + COUNT] * entries[last + STRIDE]) {
        entries[last + COUNT]++;
        return;
      }
    }
    if (used == entries.length) {
      entries = Arrays.copyOf(entries, 2 * used);
    }
    entries[used + START] = start;
    entries[used + LENGTH] = length;
    entries[used + STRIDE] = 0;
    entries[used + COUNT] = 1;
    used += ENTRY;
  }

  void clear() {
    used = 0;
  }

  /** Where the last run ends, of which there must be one. */
  int end() {
    int last = used - ENTRY;
    return entries[last + START]
        + (entries[last + COUNT] - 1) * entries[last + STRIDE]
        + entries[last + LENGTH];
  }

  /** Visits what lies before a limit, and returns its bytes. */
  int forEach(int limit, Visitor visitor) {
    int packed = 0;
    for (int entry = 0; entry < used; entry += ENTRY) {
      int start = entries[entry + START];
      for (int left = entries[entry + COUNT]; left > 0 && start < limit; left--) {
        int length = Math.min(entries[entry + LENGTH], limit - start);
        visitor.visit(start, length, packed);
        packed += length;
        start += entries[entry + STRIDE];
      }
    }
    return packed;
  }

  /** Lays side by side what lies before a limit in a window, which may be the target too. */
  int gather(Stage window, int limit, Stage target) {
    MemorySegment from = window.memory();
    MemorySegment to = target.memory();
    return forEach(limit, (start, length, at) -> MemorySegment.copy(from, start, to, at, length));
  }

  /** The entries, to be sent. */
  Span message() {
    Span span = Span.of(entries);
    span.narrow(0, (long) used * Integer.BYTES);
    return span;
  }

  /** Room for entries that are to be received. */
  Span room(long bytes) {
    int ints = Math.toIntExact(bytes / Integer.BYTES);
    if (ints > entries.length) {
      entries = new int[ints];
    }
    used = ints;
    return message();
  }
}
