package dev.weft.mpi.core;

import dev.weft.fabric.engine.Operation;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.reduce.Element;

/** Checks that a message of a collective is the one that this rank's own call expects. */
final class Arrival {
  private Arrival() {}

  static void check(
      Context context,
      Operation receive,
      int source,
      long signature,
      Element type,
      boolean reduces) {
    boolean asExpected = receive.signature() == signature && Element.ofSignature(signature) == type;
    if (!asExpected || receive.length() != receive.buffer().length()) {
      examine(context, receive, source, signature, type, reduces);
    }
  }

  private static void examine(
      Context context,
      Operation receive,
      int source,
      long signature,
      Element type,
      boolean reduces) {
    Errors errors = context.local.errors;
    long length = receive.length();
    long room = receive.buffer().length();
    Element sent = Element.ofSignature(receive.signature());
    if (!Signature.sameCall(signature, receive.signature())) {
      throw errors.of(
          ErrorClass.MISMATCH,
          "is "
              + Signature.describe(signature)
              + " here, but "
              + Signature.describe(receive.signature())
              + " at "
              + context.describe(source));
    }
    if (context.local.checksTypes
        && length > 0
        && (reduces ? type != sent : !type.goesWith(sent))) {
      throw errors.wrongType(context.describe(source), length, sent, type);
    }
    if (length > room) {
      throw errors.truncated(context.describe(source), length, room, type);
    }
    // Open MPI lets a collective deliver less than was asked for, and programs for it lean on that.
    if (length < room && (reduces || context.local.checksTypes)) {
      throw errors.of(
          ErrorClass.MISMATCH,
          "expects "
              + type.measure(room)
              + " from "
              + context.describe(source)
              + ", but got "
              + type.measure(length));
    }
  }
}
