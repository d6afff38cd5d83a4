package dev.weft.mpi.core;

import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.memory.Scratch;
import dev.weft.fabric.memory.Span;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.reduce.Combiner;
import dev.weft.mpi.reduce.Reducer;
import dev.weft.mpi.type.Element;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The working memory of a call. Each thread has one for its blocking calls, so that they allocate
 * nothing: a face takes it from {@link Context#begin}, binds the buffers, passes it to an
 * operation, and closes it, which lets go of those buffers. A collective that gives a request has a
 * call of its own, which the operation only prepares and closing leaves alone.
 */
public final class Call implements AutoCloseable {
  enum Mode {
    BLOCKING,
    REQUEST,
    PERSISTENT
  }

  /** The most working memory that outlasts a call. */
  static final long KEPT_BYTES = 4 << 20;

  final Operation send = new Operation();
  final Operation receive = new Operation();
  final Operand input;
  final Operand output;
  final Mode mode;
  final Reducer reducer = new Reducer();

  /** Whether a user's operator is running, whose own calls must not disturb this one. */
  boolean runsUserCode;

  // Room for a scalar argument or result.
  public final boolean[] booleans = new boolean[1];
  public final int[] ints = new int[1];
  public final long[] longs = new long[1];
  public final double[] doubles = new double[1];

  private final Errors errors;
  private @Nullable ScheduleRunner runner;
  private @Nullable SmallCollectives smallCollectives;
  private @Nullable Scratch stash;
  private @Nullable Transfer request;
  private @Nullable Presence presence;

  Call(Errors errors, Mode mode) {
    this.errors = errors;
    this.mode = mode;
    input = new Operand(errors, send.buffer(), /* written= */ false);
    output = new Operand(errors, receive.buffer(), /* written= */ true);
  }

  /** For work on local memory, which needs no session. */
  public static Call outsideSession() {
    return new Call(Errors.outsideSession(), Mode.BLOCKING);
  }

  /** The buffer that the call reads. */
  public Operand input() {
    return input;
  }

  /** The buffer that the call writes. */
  public Operand output() {
    return output;
  }

  /** The collective that has been prepared in this call, not yet started. */
  public Transfer request() {
    return Objects.requireNonNull(request);
  }

  void prepared(Transfer request) {
    this.request = request;
  }

  /** Of the thread whose call this is. */
  Presence presence() {
    if (presence == null) {
      presence = new Presence();
    }
    return presence;
  }

  ScheduleRunner runner() {
    if (runner == null) {
      runner = new ScheduleRunner(input.span, output.span);
    }
    return runner;
  }

  SmallCollectives smallCollectives() {
    if (smallCollectives == null) {
      smallCollectives = new SmallCollectives(reducer, presence());
    }
    return smallCollectives;
  }

  /** Replaces the input by a copy if writing the output could change it. */
  void separateInput() {
    if (input.span.overlaps(output.span)) {
      if (stash == null) {
        stash = new Scratch();
      }
      copy(input.span, stash, input.span, errors);
    }
  }

  /** Copies the input to the start of the output, and returns its length: MPI's pack and unpack. */
  public long copy() {
    long length = input.span.length();
    if (length > output.span.length()) {
      throw errors.of(
          ErrorClass.TRUNCATED,
          "must copy "
              + Element.BYTE.count(length)
              + ", but has room for "
              + Element.BYTE.count(output.span.length()));
    }
    separateInput();
    try {
      input.span.copyTo(0, output.span, 0, length);
    } catch (IllegalStateException arenaClosed) {
      throw errors.bufferFreed();
    }
    return length;
  }

  /** Sets each element of the output to {@code input op output}. */
  public void reduce(Combiner combiner) {
    Collectives.checkApplies(errors, combiner, output.type);
    separateInput();
    runsUserCode = true;
    reducer.reduce(
        combiner, output.type, input.span, 0, output.span, 0, output.span, 0, output.span.length());
  }

  /** Points one span at a copy, in scratch memory, of what another holds. */
  static void copy(Span original, Scratch scratch, Span copy, Errors errors) {
    Span memory = resize(scratch, original.length(), errors);
    try {
      original.copyTo(0, memory, 0, original.length());
    } catch (IllegalStateException arenaClosed) {
      throw errors.bufferFreed();
    }
    copy.slice(memory, 0, memory.length());
  }

  /** Sizes scratch memory, or says why it cannot. */
  public static Span resize(Scratch scratch, long bytes, Errors errors) {
    if (bytes > Scratch.MAX_BYTES) {
      throw noMemory(bytes, "the limit is " + Element.BYTE.count(Scratch.MAX_BYTES), errors);
    }
    try {
      return scratch.resize(bytes);
    } catch (OutOfMemoryError noRoom) {
      throw noMemory(bytes, "the heap has no room for them", errors);
    }
  }

  private static MpiException noMemory(long bytes, String why, Errors errors) {
    return errors.of(
        ErrorClass.MEMORY, "needs " + Element.BYTE.count(bytes) + " of working memory, but " + why);
  }

  @Override
  public void close() {
    if (mode == Mode.BLOCKING) {
      input.release();
      output.release();
      runsUserCode = false;
      if (stash != null) {
        stash.trim(KEPT_BYTES);
      }
    }
  }
}
