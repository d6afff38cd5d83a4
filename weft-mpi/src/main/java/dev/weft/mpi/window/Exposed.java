package dev.weft.mpi.window;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.memory.Strip;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The memory that this rank has in a window: regions, each from a displacement of its own on. */
final class Exposed {
  record Region(long start, Span memory) {}

  /** In the order of their displacements. */
  private final List<Region> regions = new ArrayList<>();

  /** Puts memory after the last region, and returns its displacement. An empty one takes a byte. */
  long attach(Span memory) {
    long start =
        regions.isEmpty()
            ? 0
            : regions.getLast().start + Math.max(1, regions.getLast().memory.length());
    regions.add(new Region(start, memory));
    return start;
  }

  /** Returns whether a region started there. */
  boolean detach(long start) {
    int index = lastAtOrBefore(start);
    if (index < 0 || regions.get(index).start != start) {
      return false;
    }
    regions.remove(index);
    return true;
  }

  void clear() {
    regions.clear();
  }

  /** The region that holds all of a strip, which may be any four numbers. */
  @Nullable Region holding(Strip strip) {
    int index = lastAtOrBefore(strip.offset);
    if (index < 0 || strip.blockBytes <= 0 || strip.blocks <= 0) {
      return null;
    }
    Region region = regions.get(index);
    long before = strip.offset - region.start;
    long after = region.memory.length() - before - strip.blockBytes;
    long toLast = (strip.blocks - 1) * strip.stride;
    boolean overflows = Math.multiplyHigh(strip.blocks - 1, strip.stride) != toLast >> 63;
    boolean startsInside = before <= region.memory.length() && after >= 0;
    return startsInside && !overflows && toLast >= -before && toLast <= after ? region : null;
  }

  private int lastAtOrBefore(long offset) {
    int low = -1;
    int high = regions.size() - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (regions.get(middle).start <= offset) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
