package dev.weft.mpi.core;

import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.memory.Scratch;
import dev.weft.fabric.memory.Span;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.reduce.Element;
import dev.weft.mpi.reduce.Reducer;
import org.jspecify.annotations.Nullable;

/**
 * One thread's working memory for the call that it is in, so that blocking calls allocate nothing.
 * A face takes it from {@link Context#begin}, binds the buffers, passes it to an operation, and
 * closes it, which lets go of those buffers.
 */
public final class Call implements AutoCloseable {
  final Operation send = new Operation();
  final Operation receive = new Operation();
  final Operand input;
  final Operand output;

  // Room for a scalar argument or result.
  public final boolean[] booleans = new boolean[1];
  public final int[] ints = new int[1];
  public final long[] longs = new long[1];
  public final double[] doubles = new double[1];

  private final Errors errors;
  private final Reducer reducer = new Reducer();
  private @Nullable ScheduleRunner runner;
  private @Nullable SmallAllReduce smallAllReduce;

  Call(Errors errors) {
    this.errors = errors;
    input = new Operand(errors, send.buffer(), /* written= */ false);
    output = new Operand(errors, receive.buffer(), /* written= */ true);
  }

  /** The buffer that the call reads. */
  public Operand input() {
    return input;
  }

  /** The buffer that the call writes. */
  public Operand output() {
    return output;
  }

  ScheduleRunner runner() {
    if (runner == null) {
      runner = new ScheduleRunner(input.span, output.span, reducer);
    }
    return runner;
  }

  SmallAllReduce smallAllReduce() {
    if (smallAllReduce == null) {
      smallAllReduce = new SmallAllReduce(reducer);
    }
    return smallAllReduce;
  }

  /** Replaces the input by a copy if writing the output could change it. */
  void separateInput() {
    if (input.span.overlaps(output.span)) {
      copy(input.span, input.span, errors);
    }
  }

  /** Makes it safe to copy from the input to the output, which only swapping bytes makes unsafe. */
  void separateSwappedInput() {
    if (input.span.isSwapped() || output.span.isSwapped()) {
      separateInput();
    }
  }

  /** Points one span at a new copy of what another holds. */
  static void copy(Span original, Span copy, Errors errors) {
    Span memory = resize(new Scratch(), original.length(), errors);
    try {
      original.copyTo(0, memory, 0, original.length());
    } catch (IllegalStateException arenaClosed) {
      throw errors.bufferFreed();
    }
    copy.slice(memory, 0, memory.length());
  }

  static Span resize(Scratch scratch, long bytes, Errors errors) {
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
    input.release();
    output.release();
  }
}
