package dev.weft.mpi.core;

import dev.weft.fabric.engine.Operation;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.type.Element;

/** Checks that a message is the one that this rank's own call expects, and says how it is not. */
final class Arrival {
  private Arrival() {}

  /**
   * For a collective.
   *
   * @param member the sender
   * @param exact whether a short message would do harm
   */
  static void check(
      Context context,
      Errors errors,
      Operation receive,
      int member,
      long signature,
      Element type,
      boolean exact) {
    boolean asExpected = receive.signature() == signature && Element.ofSignature(signature) == type;
    if (!asExpected || receive.length() != receive.buffer().length()) {
      examine(context, errors, receive, context.describeMember(member), signature, type, exact);
    }
  }

  private static void examine(
      Context context,
      Errors errors,
      Operation receive,
      String sender,
      long signature,
      Element type,
      boolean exact) {
    long length = receive.length();
    long room = receive.buffer().length();
    Element sent = Element.ofSignature(receive.signature());
    if (!Signature.sameCall(signature, receive.signature())) {
      throw errors.of(ErrorClass.MISMATCH, disagreement(signature, receive.signature(), sender));
    }
    if (context.local.checksTypes
        && length > 0
        && (Signature.combines(signature) ? type != sent : !type.goesWith(sent))) {
      throw wrongType(errors, sender, length, sent, type);
    }
    if (length > room) {
      throw truncated(errors, sender, length, room, type);
    }
    // Open MPI lets a collective deliver less than was asked for, and programs for it lean on that.
    if (length < room && (exact || context.local.checksTypes)) {
      throw errors.of(
          ErrorClass.MISMATCH,
          "expects "
              + type.measure(room)
              + " from "
              + sender
              + ", but got "
              + type.measure(length));
    }
  }

  private static String disagreement(long own, long theirs, String sender) {
    int lead = Signature.lead(theirs, own);
    String call = Signature.describe(theirs);
    if (lead < 0) {
      return "finds that the ranks disagreed about an earlier collective, which was "
          + call
          + " at "
          + sender;
    }
    return "is "
        + Signature.describe(own)
        + " here, but "
        + (lead == 0
            ? call + " at " + sender
            : sender + " sent nothing for it and has gone on to " + call);
  }

  /** The error for a message that is longer than the room for it. */
  static MpiException truncated(
      Errors errors, String origin, long length, long room, Element type) {
    return errors.of(
        ErrorClass.TRUNCATED,
        "got "
            + type.measure(length)
            + " from "
            + origin
            + ", but has room for "
            + type.measure(room));
  }

  static MpiException wrongType(
      Errors errors, String origin, long length, Element sent, Element wanted) {
    return errors.of(
        ErrorClass.TYPE,
        "expects " + wanted.keyword() + "s, but got " + sent.measure(length) + " from " + origin);
  }
}
