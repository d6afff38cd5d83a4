package dev.weft.mpi.core;

import dev.weft.fabric.engine.Failure;
import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.engine.Snapshot;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.type.Element;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks that a message is the one that this rank's own call expects, and says how it is not. */
final class Arrival {
  private Arrival() {}

  /**
   * For a collective. It may run under the engine's lock.
   *
   * @param member the sender
   * @param exact whether a short message would do harm
   * @return what is worth a warning, if anything
   * @throws Mismatch.Found if the collective must fail
   */
  static @Nullable Mismatch check(
      Context context, Operation receive, int member, long signature, Element type, boolean exact) {
    boolean asExpected = receive.signature() == signature && Element.ofSignature(signature) == type;
    return asExpected && receive.length() == receive.buffer().length()
        ? null
        : examine(context.local.checks(), receive, member, signature, type, exact);
  }

  private static @Nullable Mismatch examine(
      Checks checks, Operation receive, int member, long signature, Element type, boolean exact) {
    long length = receive.length();
    long room = receive.buffer().length();
    long theirs = receive.signature();
    Element sent = Element.ofSignature(theirs);
    boolean typesDiffer =
        length > 0 && (Signature.combines(signature) ? type != sent : !type.goesWith(sent));
    // Open MPI lets other types and short messages pass, and programs for it lean on that.
    boolean isFatal = true;
    Mismatch.Problem problem;
    if (!Signature.sameCall(signature, theirs)) {
      problem = Mismatch.Problem.CALL;
    } else if (typesDiffer && (checks.refusesDoubts || length == room)) {
      problem = Mismatch.Problem.TYPE;
      isFatal = checks.refusesDoubts;
    } else if (length > room) {
      problem = Mismatch.Problem.TOO_LONG;
    } else if (length < room) {
      isFatal = exact || checks.refusesDoubts;
      problem = typesDiffer && !isFatal ? Mismatch.Problem.TYPE : Mismatch.Problem.TOO_SHORT;
    } else {
      return null;
    }
    if (!isFatal && !checks.warnings.isWorthALook(Signature.numberedAnew(theirs, 0), room)) {
      return null;
    }
    Mismatch mismatch = new Mismatch(problem, member, signature, theirs, length, room, type);
    if (isFatal) {
      throw new Mismatch.Found(mismatch);
    }
    return mismatch;
  }

  /** For a receive of one message. */
  static void check(Context context, Operation receive, Element type) {
    long length = receive.length();
    long room = receive.buffer().length();
    Element sent = Element.ofSignature(receive.signature());
    Checks checks = context.local.checks();
    if (!type.goesWith(sent) && length > 0) {
      if (checks.refusesDoubts) {
        throw context.local.errors.of(
            ErrorClass.TYPE, wrongType(envelope(context, receive), length, sent, type));
      }
      if (checks.warnings.isWorthALook(sent.code() << 8 | type.code(), receive.tag())) {
        checks.warnings.ofCall(
            ErrorClass.TYPE, () -> wrongType(envelope(context, receive), length, sent, type));
      }
    }
    if (length > room) {
      throw context.local.errors.of(
          ErrorClass.TRUNCATED, tooLong(envelope(context, receive), length, room, type));
    }
  }

  /** The error of a receive. If its sender has left, it names what that rank sent instead. */
  static MpiException ofFailure(Context context, Failure failure) {
    LocalRank local = context.local;
    boolean hasLeft =
        failure.kind() == Failure.Kind.PEER_CLOSED && !local.acquaintances.isDeath(failure);
    List<Snapshot.Item> unexpected =
        hasLeft ? local.engine.inspector().inspect(Snapshot::unexpected) : List.of();
    for (Snapshot.Item message : unexpected) {
      Context its = local.contexts().ofArrival(message.tag());
      if (message.peer() == failure.peer()
          && its != null
          && its.purpose() == null
          && !Tags.isSide(message.tag())) {
        String what =
            Tags.isPointToPoint(message.tag())
                ? "with tag "
                    + Tags.tag(message.tag())
                    + " ("
                    + Element.ofSignature(message.signature()).measure(message.length())
                    + ")"
                : "that is a part of " + Signature.describe(message.signature());
        return local.errors.ofClosed(
            failure.peer(),
            "; it has left an unreceived message "
                + what
                + (its.equals(context) ? "" : " on another communicator"));
      }
    }
    return local.errors.of(failure);
  }

  /** For the block that a rank gives itself in a collective, before anything is sent. */
  static void checkOwnBlock(Context context, long length, Element sent, long room, Element type) {
    boolean typesDiffer = !type.goesWith(sent) && length > 0;
    if (length != room || typesDiffer) {
      examineOwnBlock(context, length, sent, room, type, typesDiffer);
    }
  }

  private static void examineOwnBlock(
      Context context, long length, Element sent, long room, Element type, boolean typesDiffer) {
    String origin = "this rank itself";
    if (length > room) {
      throw context.local.errors.of(ErrorClass.TRUNCATED, tooLong(origin, length, room, type));
    }
    Checks checks = context.local.checks();
    if (checks.isStrict || checks.warnings.isWorthALook(~(sent.code() << 8 | type.code()), room)) {
      checks.doubt(
          typesDiffer ? ErrorClass.TYPE : ErrorClass.MISMATCH,
          typesDiffer
              ? wrongType(origin, length, sent, type)
              : tooShort(origin, length, room, type));
    }
  }

  private static String envelope(Context context, Operation receive) {
    return context.describe(context.rankOf(receive.peer())) + " with tag " + (int) receive.tag();
  }

  static String tooLong(String origin, long length, long room, Element type) {
    return "got "
        + type.measure(length)
        + " from "
        + origin
        + ", but has room for "
        + type.measure(room);
  }

  static String tooShort(String origin, long length, long room, Element type) {
    return "expects "
        + type.measure(room)
        + " from "
        + origin
        + ", but got "
        + type.measure(length);
  }

  static String wrongType(String origin, long length, Element sent, Element wanted) {
    return "expects " + wanted.keyword() + "s, but got " + sent.measure(length) + " from " + origin;
  }
}
