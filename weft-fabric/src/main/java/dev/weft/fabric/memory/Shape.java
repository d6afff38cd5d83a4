package dev.weft.fabric.memory;

import java.util.Arrays;

/**
 * Which bytes of some memory make up a message, and in what order. An <em>offset</em> says where a
 * byte lies, counted from an origin, and a <em>position</em> says where it is in the message. A
 * shape is immutable, and its memory does not grow with the counts in it.
 *
 * <p>The factories throw {@link ArithmeticException} if a size or an offset overflows.
 */
public abstract sealed class Shape {
  public static final Shape EMPTY = new Run(0, 0);

  final long size;
  final long low;
  final long high;
  final int depth;
  final boolean ascending;

  private Shape(long size, long low, long high, int depth, boolean ascending) {
    this.size = size;
    this.low = low;
    this.high = high;
    this.depth = depth;
    this.ascending = ascending;
  }

  /** So many adjacent bytes, from the origin on. */
  public static Shape run(long bytes) {
    return new Run(0, bytes);
  }

  /** Copies of a part, each a stride after the one before. The stride may be 0 or negative. */
  public static Shape repeat(long count, long stride, Shape part) {
    if (count == 0 || part.size == 0) {
      return EMPTY;
    }
    if (count == 1) {
      return part;
    }
    if (part instanceof Run && stride == part.size) {
      return new Run(part.low, Math.multiplyExact(count, part.size));
    }
    if (part instanceof Repeat inner && stride == Math.multiplyExact(inner.count, inner.stride)) {
      return new Repeat(Math.multiplyExact(count, inner.count), inner.stride, inner.part);
    }
    return new Repeat(count, stride, part);
  }

  /** Parts one after another in the message, each with its origin at an offset of its own. */
  public static Shape sequence(long[] offsets, Shape[] parts) {
    long[] keptOffsets = new long[parts.length];
    Shape[] kept = new Shape[parts.length];
    int count = 0;
    for (int i = 0; i < parts.length; i++) {
      Shape part = parts[i];
      if (part instanceof Run && part.size > 0) {
        long start = Math.addExact(offsets[i], part.low);
        if (count > 0 && kept[count - 1] instanceof Run last && last.high == start) {
          kept[count - 1] = new Run(last.low, Math.addExact(last.size, part.size));
        } else {
          kept[count++] = new Run(start, part.size);
        }
      } else if (part.size > 0) {
        keptOffsets[count] = offsets[i];
        kept[count++] = part;
      }
    }
    if (count <= 1 && (count == 0 || keptOffsets[0] == 0)) {
      return count == 0 ? EMPTY : kept[0];
    }
    return Sequence.of(Arrays.copyOf(keptOffsets, count), Arrays.copyOf(kept, count));
  }

  /** The length of the message. */
  public final long size() {
    return size;
  }

  /** The least offset of any byte. */
  public final long low() {
    return low;
  }

  /** One more than the greatest offset of any byte. */
  public final long high() {
    return high;
  }

  /** How deeply its parts are nested, which is how deeply copying recurses. */
  public final int depth() {
    return depth;
  }

  /** Whether each byte lies after the one before it. */
  public final boolean isAscending() {
    return ascending;
  }

  /** Whether the bytes are adjacent and in order. */
  public final boolean isRun() {
    return this instanceof Run;
  }

  /** The offset of the byte at a position. */
  public abstract long offsetOf(long position);

  /** How many bytes from a position on are known to be adjacent: at least one. */
  public abstract long runAt(long position);

  /** Describes the bytes from a position on, as far as they are known to lie evenly. */
  public abstract void stripAt(long position, Strip strip);

  /**
   * Copies a part of the message between memory that has this shape and another span.
   *
   * @param at where in the other span, as {@link Copier} counts
   * @param reads whether the shaped memory is the source
   */
  abstract void copy(
      Span memory, long origin, long position, long count, Span other, long at, boolean reads);

  private static final class Run extends Shape {
    Run(long start, long bytes) {
      super(bytes, start, Math.addExact(start, bytes), 0, /* ascending= */ true);
    }

    @Override
    public long offsetOf(long position) {
      return low + position;
    }

    @Override
    public long runAt(long position) {
      return size - position;
    }

    @Override
    public void stripAt(long position, Strip strip) {
      strip.setRun(low + position, size - position);
    }

    @Override
    void copy(
        Span memory, long origin, long position, long count, Span other, long at, boolean reads) {
      if (reads) {
        Copier.fromRun(memory, origin + low + position, other, at, count);
      } else {
        Copier.betweenRuns(other, at, memory, origin + low + position, count);
      }
    }
  }

  private static final class Repeat extends Shape {
    final long count;
    final long stride;
    final Shape part;

    Repeat(long count, long stride, Shape part) {
      long last = Math.multiplyExact(count - 1, stride);
      super(
          Math.multiplyExact(count, part.size),
          Math.addExact(part.low, Math.min(0, last)),
          Math.addExact(part.high, Math.max(0, last)),
          part.depth + 1,
          part.ascending && stride >= part.high - part.low);
      this.count = count;
      this.stride = stride;
      this.part = part;
    }

    @Override
    public long offsetOf(long position) {
      return position / part.size * stride + part.offsetOf(position % part.size);
    }

    @Override
    public long runAt(long position) {
      return part.runAt(position % part.size);
    }

    @Override
    public void stripAt(long position, Strip strip) {
      long index = position / part.size;
      long within = position % part.size;
      part.stripAt(within, strip);
      strip.offset += index * stride;
      if (within == 0 && part instanceof Run) {
        strip.blocks = count - index;
        strip.stride = stride;
      }
    }

    @Override
    void copy(
        Span memory, long origin, long position, long count, Span other, long at, boolean reads) {
      long partOrigin = origin + position / part.size * stride;
      long within = position % part.size;
      long words = within == 0 ? copyWords(memory, partOrigin, count, other, at, reads) : 0;
      partOrigin += words * stride;
      for (long done = words * part.size; done < count; partOrigin += stride, within = 0) {
        long bytes = Math.min(count - done, part.size - within);
        part.copy(memory, partOrigin, within, bytes, other, at + done, reads);
        done += bytes;
      }
    }

    /** If each part is one word, copies as many whole ones as it can, and counts them. */
    private int copyWords(
        Span memory, long partOrigin, long count, Span other, long at, boolean reads) {
      long first = partOrigin + part.low;
      long word = part.size;
      // When the shaped memory is the target, the source has been cut into runs already.
      if (!(part instanceof Run)
          || (reads && other.shape != null)
          || !Strides.suit(memory, first, stride, word)
          || !Strides.suit(other, at, word, word)) {
        return 0;
      }
      int words = (int) Math.min(Integer.MAX_VALUE, count / word);
      if (reads) {
        Strides.copy(memory, first, stride, other, at, word, words, word);
      } else {
        Strides.copy(other, at, word, memory, first, stride, words, word);
      }
      return words;
    }
  }

  private static final class Sequence extends Shape {
    private final long[] offsets;
    private final Shape[] parts;

    /** The position of each part's first byte. */
    private final long[] starts;

    private Sequence(
        long[] offsets,
        Shape[] parts,
        long[] starts,
        long low,
        long high,
        int depth,
        boolean ascending) {
      super(starts[parts.length], low, high, depth, ascending);
      this.offsets = offsets;
      this.parts = parts;
      this.starts = starts;
    }

    static Sequence of(long[] offsets, Shape[] parts) {
      long[] starts = new long[parts.length + 1];
      long low = Long.MAX_VALUE;
      long high = Long.MIN_VALUE;
      int depth = 0;
      boolean ascending = true;
      for (int i = 0; i < parts.length; i++) {
        Shape part = parts[i];
        starts[i + 1] = Math.addExact(starts[i], part.size);
        ascending &= part.ascending && offsets[i] + part.low >= high;
        low = Math.min(low, Math.addExact(offsets[i], part.low));
        high = Math.max(high, Math.addExact(offsets[i], part.high));
        depth = Math.max(depth, part.depth + 1);
      }
      return new Sequence(offsets, parts, starts, low, high, depth, ascending);
    }

    private int indexAt(long position) {
      int found = Arrays.binarySearch(starts, position);
      return found >= 0 ? found : -found - 2;
    }

    @Override
    public long offsetOf(long position) {
      int index = indexAt(position);
      return offsets[index] + parts[index].offsetOf(position - starts[index]);
    }

    @Override
    public long runAt(long position) {
      int index = indexAt(position);
      return parts[index].runAt(position - starts[index]);
    }

    @Override
    public void stripAt(long position, Strip strip) {
      int index = indexAt(position);
      parts[index].stripAt(position - starts[index], strip);
      strip.offset += offsets[index];
    }

    @Override
    void copy(
        Span memory, long origin, long position, long count, Span other, long at, boolean reads) {
      int index = indexAt(position);
      for (long done = 0; done < count; index++) {
        long within = position + done - starts[index];
        long bytes = Math.min(count - done, parts[index].size - within);
        parts[index].copy(memory, origin + offsets[index], within, bytes, other, at + done, reads);
        done += bytes;
      }
    }
  }
}
