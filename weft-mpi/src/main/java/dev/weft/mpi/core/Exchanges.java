package dev.weft.mpi.core;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Function;

/** Blocking collectives of the library's own small data. Each takes the thread's call. */
public final class Exchanges {
  private Exchanges() {}

  /** Every member's words side by side: on an intercommunicator, the low group's first. */
  public static long[] allGather(Context context, Kind kind, long... own) {
    long[] all = new long[own.length * context.roster.members.size()];
    try (Call call = context.begin()) {
      call.input.bind(own, 0, own.length, TypeMap.of(Element.LONG));
      call.output.bind(all, 0, all.length, TypeMap.of(Element.LONG));
      Collectives.allGatherAmongMembers(context, call, kind);
    }
    return all;
  }

  /** The root's bytes at every rank of a communicator of one group. The others may pass any. */
  public static byte[] bcast(Context context, Kind kind, byte[] bytes, int root) {
    int[] length = {bytes.length};
    bcast(context, kind, length, 1, Element.INT, root);
    byte[] result = context.isRoot(root) ? bytes : new byte[length[0]];
    bcast(context, kind, result, result.length, Element.BYTE, root);
    return result;
  }

  private static void bcast(
      Context context, Kind kind, Object array, int count, Element type, int root) {
    try (Call call = context.begin()) {
      (context.isRoot(root) ? call.input : call.output).bind(array, 0, count, TypeMap.of(type));
      Collectives.bcast(context, call, kind, root);
    }
  }

  /**
   * Has the root do something that may fail, and gives every rank the result or the error, so that
   * none is left waiting. The task makes its errors with the {@link Errors} that it is given.
   */
  public static byte[] fromRoot(
      Context context, Kind kind, int root, Function<Errors, byte[]> task) {
    byte[] outcome = {};
    if (context.isRoot(root)) {
      String errorClass = "";
      try {
        outcome = task.apply(context.local.errors.deferring());
      } catch (MpiException failure) {
        errorClass = failure.errorClass().name();
        outcome = Errors.predicateOf(failure).getBytes(StandardCharsets.UTF_8);
      }
      outcome =
          ByteBuffer.allocate(1 + errorClass.length() + outcome.length)
              .put((byte) errorClass.length())
              .put(errorClass.getBytes(StandardCharsets.UTF_8))
              .put(outcome)
              .array();
    }
    outcome = bcast(context, kind, outcome, root);
    byte[] rest = Arrays.copyOfRange(outcome, 1 + outcome[0], outcome.length);
    if (outcome[0] > 0) {
      ErrorClass errorClass =
          ErrorClass.valueOf(new String(outcome, 1, outcome[0], StandardCharsets.UTF_8));
      throw context.local.errors.of(errorClass, new String(rest, StandardCharsets.UTF_8));
    }
    return rest;
  }

  /** Sends ints to each rank of a communicator of one group, and returns those from each. */
  public static int[][] allToAll(Context context, Kind kind, int[][] sent) {
    int[] lengths = Arrays.stream(sent).mapToInt(ints -> ints.length).toArray();
    int[] theirLengths = new int[lengths.length];
    TypeMap type = TypeMap.of(Element.INT);
    try (Call call = context.begin()) {
      call.input.bind(lengths, 0, lengths.length, type);
      call.output.bind(theirLengths, 0, lengths.length, type);
      Collectives.allToAll(context, call, kind);
    }
    int[] all = new int[Arrays.stream(theirLengths).sum()];
    try (Call call = context.begin()) {
      call.input.bindConsecutive(
          Arrays.stream(sent).flatMapToInt(Arrays::stream).toArray(),
          lengths,
          lengths.length,
          type);
      call.output.bindConsecutive(all, theirLengths, lengths.length, type);
      Collectives.allToAllv(context, call);
    }
    int[][] received = new int[lengths.length][];
    for (int rank = 0, start = 0; rank < received.length; start += theirLengths[rank++]) {
      received[rank] = Arrays.copyOfRange(all, start, start + theirLengths[rank]);
    }
    return received;
  }
}
