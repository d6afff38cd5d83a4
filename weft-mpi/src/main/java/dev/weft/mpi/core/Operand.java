package dev.weft.mpi.core;

import dev.weft.fabric.memory.Span;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.reduce.Element;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A buffer argument. This is the one place where users' memory is checked. */
public final class Operand {
  /** Far above any memory, and low enough that no product of a count and a size overflows. */
  private static final long MAX_ELEMENTS = 1L << 56;

  final Span span;
  Element type = Element.BYTE;
  boolean bound;

  private final Errors errors;
  private final boolean written;

  Operand(Errors errors, Span span, boolean written) {
    this.errors = errors;
    this.span = span;
    this.written = written;
  }

  /** Binds to a run of elements that starts at an offset in bytes. */
  public void bind(@Nullable Object memory, long offset, long count, Element type) {
    bind(memory, offset, count, 1, type);
  }

  /** Binds to several blocks of elements. The memory is not looked at if there are none. */
  public void bind(@Nullable Object memory, long offset, long count, int blocks, Element type) {
    if (count < 0) {
      throw errors.of(ErrorClass.COUNT, "needs a count of at least 0, but was given " + count);
    }
    if (count > Integer.MAX_VALUE && count > MAX_ELEMENTS / blocks) {
      throw errors.of(
          ErrorClass.COUNT,
          "needs a count of at most " + MAX_ELEMENTS / blocks + ", but was given " + count);
    }
    if (this.type != type) {
      this.type = type;
    }
    bound = true;
    if (count == 0) {
      span.clear();
      return;
    }
    long elements = count * blocks;
    if (memory == null) {
      throw errors.isNull(ErrorClass.BUFFER, "a buffer of " + type.count(elements));
    }
    Span.Wrapping wrapping = span.wrap(memory);
    if (wrapping != Span.Wrapping.DONE) {
      throw unusable(memory, wrapping);
    }
    if (elements > MAX_ELEMENTS || elements * type.bytes() > span.length() - offset) {
      throw tooShort(memory, offset, elements);
    }
    if (written && span.isReadOnly()) {
      throw errors.of(
          ErrorClass.BUFFER,
          "must write " + type.count(elements) + ", but the " + noun(memory) + " is read-only");
    }
    span.narrow(offset, elements * type.bytes());
  }

  /** Declares that the elements just bound are in the other byte order than the machine's. */
  public void swapBytes() {
    span.swapBytes(type.bytes());
  }

  /** The error for a face that has nothing to bind. */
  public MpiException missing() {
    return errors.isNull(ErrorClass.BUFFER, written ? "data to fill" : "data to send");
  }

  /** Refuses memory that cannot be used once the current call has returned. */
  void checkOutlivesCall() {
    if (span.isConfined()) {
      throw errors.of(
          ErrorClass.BUFFER,
          "returns before it is done, so its memory cannot be confined to one thread:"
              + " use Arena.ofShared() or Arena.ofAuto() in place of Arena.ofConfined()");
    }
  }

  void release() {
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
        offset == 0 ? "" : String.format(Locale.ROOT, " from index %,d", offset / type.bytes());
    return errors.of(
        ErrorClass.BUFFER,
        String.format(
            Locale.ROOT,
            "needs %s%s, but the %s holds %,d",
            type.count(elements),
            start,
            noun(memory),
            span.length() / type.bytes()));
  }

  private static String noun(Object memory) {
    return memory instanceof Buffer
        ? "buffer"
        : memory instanceof MemorySegment ? "segment" : "array";
  }
}
