package dev.weft.mpi.core;

import dev.weft.fabric.memory.Shape;
import dev.weft.fabric.memory.Span;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.schedule.Partition;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A buffer argument. This is the one place where users' memory is checked. */
public final class Operand {
  /** Far above any memory, and low enough that no product of a count and a size overflows. */
  private static final long MAX_ELEMENTS = 1L << 56;

  final Span span;
  final Partition partition = new Partition();
  TypeMap type = TypeMap.of(Element.BYTE);
  boolean bound;

  private final Errors errors;
  private final boolean written;
  private @Nullable Blocks blocks;

  /** An operand that points the given span at whatever it is bound to. */
  public Operand(Errors errors, Span span, boolean written) {
    this.errors = errors;
    this.span = span;
    this.written = written;
  }

  /** The bytes that are bound, in the order of a message. */
  public Span span() {
    return span;
  }

  public TypeMap type() {
    return type;
  }

  public long length() {
    return span.length();
  }

  /** Binds to elements, the first of which starts at an offset in bytes. */
  public void bind(@Nullable Object memory, long offset, long count, TypeMap type) {
    bind(memory, offset, count, 1, type);
  }

  /** Binds to several blocks of elements. The memory is not looked at if there are none. */
  public void bind(@Nullable Object memory, long offset, long count, int blocks, TypeMap type) {
    checkCount(count, blocks);
    long elements = count * blocks;
    if (!type.isPrimitive()) {
      bindDerived(memory, offset, elements, type);
    } else if (wrap(memory, elements, type)) {
      if (elements > MAX_ELEMENTS || elements * type.size() > span.length() - offset) {
        throw tooShort(Objects.requireNonNull(memory), offset, elements);
      }
      span.narrow(offset, elements * type.size());
    }
  }

  /** Starts a list of blocks, which ends by binding this operand. */
  public Blocks blocks() {
    if (blocks == null) {
      blocks = new Blocks(this, errors);
    }
    return blocks.clear();
  }

  /** Binds to blocks that follow one another from the start of the memory. */
  public void bindConsecutive(@Nullable Object memory, int[] counts, int blocks, TypeMap type) {
    Blocks list = blocks();
    long index = 0;
    for (int i = 0; i < blocks; index += counts[i++]) {
      list.add(index, type.extent(), counts[i], type);
    }
    list.bind(memory);
  }

  /** Declares that the elements just bound are in the other byte order than the machine's. */
  public void swapBytes() {
    span.swapBytes(type.element().bytes());
  }

  Partition cutEvenly(int blocks) {
    return partition.cut(span.length(), span.length() / Math.max(1, blocks));
  }

  void checkCount(long count, int blocks) {
    if (count < 0) {
      throw errors.of(ErrorClass.COUNT, "needs a count of at least 0, but was given " + count);
    }
    if (count > Integer.MAX_VALUE && count > MAX_ELEMENTS / Math.max(1, blocks)) {
      throw errors.of(
          ErrorClass.COUNT,
          "needs a count of at most "
              + MAX_ELEMENTS / Math.max(1, blocks)
              + ", but was given "
              + count);
    }
  }

  private void bindDerived(@Nullable Object memory, long offset, long elements, TypeMap type) {
    try {
      if (type.isDense()) {
        bindBytes(
            memory, offset, Math.addExact(offset, Math.multiplyExact(elements, type.size())), type);
      } else {
        bindShape(memory, offset, type.times(elements), type);
      }
    } catch (ArithmeticException overflow) {
      throw errors.of(
          ErrorClass.COUNT, "was given " + type.count(elements) + ", which no memory could hold");
    }
  }

  void bindBytes(@Nullable Object memory, long from, long to, TypeMap type) {
    if (wrap(memory, (to - from) / Math.max(1, type.size()), type)) {
      checkReach(Objects.requireNonNull(memory), from, to);
      span.narrow(from, to - from);
    }
  }

  void bindShape(@Nullable Object memory, long origin, Shape shape, TypeMap type) {
    if (wrap(memory, shape.size() / Math.max(1, type.size()), type)) {
      checkReach(
          Objects.requireNonNull(memory),
          Math.addExact(origin, shape.low()),
          Math.addExact(origin, shape.high()));
      span.arrange(origin, shape);
    }
  }

  /** Covers all of the memory, and returns true, unless none of it is needed. */
  @SuppressWarnings("ReferenceEquality")
  private boolean wrap(@Nullable Object memory, long elements, TypeMap type) {
    if (this.type != type) {
      this.type = type;
    }
    bound = true;
    if (elements == 0) {
      span.clear();
      return false;
    }
    if (memory == null) {
      throw errors.isNull(ErrorClass.BUFFER, "a buffer of " + type.count(elements));
    }
    Span.Wrapping wrapping = span.wrap(memory);
    if (wrapping != Span.Wrapping.DONE) {
      throw unusable(memory, wrapping);
    }
    if (written && span.isReadOnly()) {
      throw errors.of(
          ErrorClass.BUFFER,
          "must write " + type.count(elements) + ", but the " + noun(memory) + " is read-only");
    }
    return true;
  }

  private void checkReach(Object memory, long from, long to) {
    if (from < 0 || to > span.length()) {
      Element unit = (from | to) % type.element().bytes() == 0 ? type.element() : Element.BYTE;
      throw errors.of(
          ErrorClass.BUFFER,
          String.format(
              Locale.ROOT,
              "reaches from index %,d to %,d, but the %s holds %s",
              from / unit.bytes(),
              to / unit.bytes() - 1,
              noun(memory),
              unit.count(span.length() / unit.bytes())));
    }
  }

  /** The error for a face that has nothing to bind. */
  public MpiException missing() {
    return errors.isNull(ErrorClass.BUFFER, written ? "data to fill" : "data to send");
  }

  /** Refuses memory that cannot be used once the current call has returned. */
  public void checkOutlivesCall() {
    if (span.isConfined()) {
      throw errors.of(
          ErrorClass.BUFFER,
          "returns before it is done, so its memory cannot be confined to one thread:"
              + " use Arena.ofShared() or Arena.ofAuto() in place of Arena.ofConfined()");
    }
  }

  /** Lets go of the memory. */
  public void release() {
    if (bound) {
      bound = false;
      span.clear();
    }
  }

  private MpiException unusable(Object memory, Span.Wrapping why) {
    if (why == Span.Wrapping.CLOSED) {
      return errors.of(
          ErrorClass.BUFFER, "was given a " + noun(memory) + " whose arena has been closed");
    }
    if (why == Span.Wrapping.CONFINED_TO_ANOTHER_THREAD) {
      return errors.of(
          ErrorClass.BUFFER, "was given a " + noun(memory) + " that is confined to another thread");
    }
    Class<?> given = memory.getClass();
    boolean nested = given.isArray() && given.getComponentType().isArray();
    return errors.of(
        ErrorClass.BUFFER,
        "needs a primitive array, an NIO buffer or a MemorySegment, but was given "
            + given.getTypeName()
            + (nested
                ? ", whose rows lie apart in memory: pass one row, or use a flat array"
                : ""));
  }

  private MpiException tooShort(Object memory, long offset, long elements) {
    String start =
        offset == 0 ? "" : String.format(Locale.ROOT, " from index %,d", offset / type.size());
    return errors.of(
        ErrorClass.BUFFER,
        String.format(
            Locale.ROOT,
            "needs %s%s, but the %s holds %,d",
            type.count(elements),
            start,
            noun(memory),
            span.length() / type.size()));
  }

  private static String noun(Object memory) {
    return memory instanceof Buffer
        ? "buffer"
        : memory instanceof MemorySegment ? "segment" : "array";
  }
}
