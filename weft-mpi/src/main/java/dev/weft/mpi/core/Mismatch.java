package dev.weft.mpi.core;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.type.Element;
import org.jspecify.annotations.Nullable;

/**
 * How a collective's message differs from what this rank expects. It may be found under the
 * engine's lock, so it has only the facts, and is put into words when it is reported.
 *
 * @param member the sender
 * @param own this rank's signature
 * @param type what this rank receives
 */
record Mismatch(
    Mismatch.Problem problem,
    int member,
    long own,
    long theirs,
    long length,
    long room,
    Element type) {
  /** What differs. */
  enum Problem {
    CALL(ErrorClass.MISMATCH),
    TYPE(ErrorClass.TYPE),
    TOO_LONG(ErrorClass.TRUNCATED),
    TOO_SHORT(ErrorClass.MISMATCH);

    final ErrorClass errorClass;

    Problem(ErrorClass errorClass) {
      this.errorClass = errorClass;
    }
  }

  /** Ends a collective. It never leaves the library. */
  static final class Found extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient Mismatch mismatch;

    Found(Mismatch mismatch) {
      super(null, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
      this.mismatch = mismatch;
    }
  }

  /** For a message that no collective has taken. */
  static Mismatch ofLeftover(int member, long theirs) {
    return new Mismatch(Problem.CALL, member, theirs, theirs, 0, 0, Element.BYTE);
  }

  /** Warns of the current call, which has carried out or completed the collective. */
  void warn(Context context, Sighting.Id call) {
    String subject = call.series() == Sighting.Series.BLOCKING ? "" : CollectiveTransfer.SUBJECT;
    context
        .local
        .checks()
        .warnings
        .ofCall(problem.errorClass, () -> subject + explain(context, call, /* isError= */ false));
  }

  /**
   * Completes a sentence whose subject is the call, and adds the ranks' lines. It asks the sender,
   * so it must not run under the engine's lock.
   *
   * @param call the collective that has got the message
   */
  String explain(Context context, Sighting.Id call, boolean isError) {
    boolean isBlocking = call.series() == Sighting.Series.BLOCKING;
    int lead = isBlocking ? Signature.numberNear(theirs, call.number()) - call.number() : 0;
    if (lead < 0) {
      return explainEarlier(
          context, new Sighting.Id(call.series(), call.key(), call.number() + lead));
    }
    String words = words(context.describeMember(member), lead);
    if (!Journal.covers(context)) {
      return words;
    }
    Checks checks = context.local.checks();
    Sighting here = isBlocking ? null : checks.journal.lookUp(call, own);
    Sighting there = checks.inquiries.ask(context.peerOfMember(member), call, theirs, isError);
    boolean sizesMatter =
        problem == Problem.CALL
            ? lead == 0 && Signature.agree(own, theirs)
            : problem != Problem.TYPE && Signature.combines(own);
    return words
        + (isBlocking ? "" : line("this rank", call, here, Detail.NONE))
        + line(
            nameOf(context, member),
            call,
            lead > 0 && there != null && !there.id().equals(call) ? null : there,
            lead > 0 ? Detail.ARGUMENTS : sizesMatter ? Detail.SIZE : Detail.NONE);
  }

  /** The same for a message of a collective that this rank has left without taking it. */
  String explainEarlier(Context context, Sighting.Id call) {
    String words =
        "finds that the ranks disagreed about an earlier collective, which was "
            + Signature.describe(theirs)
            + " at "
            + context.describeMember(member);
    if (!Journal.covers(context)) {
      return words;
    }
    Checks checks = context.local.checks();
    Sighting here = checks.journal.lookUp(call, null);
    Sighting there =
        checks.inquiries.ask(context.peerOfMember(member), call, theirs, /* isError= */ true);
    boolean sizesMatter = here != null && Signature.agree(here.signature(), theirs);
    return words
        + line("this rank", call, here, sizesMatter ? Detail.SIZE : Detail.ARGUMENTS)
        + line(nameOf(context, member), call, there, sizesMatter ? Detail.SIZE : Detail.NONE);
  }

  private String words(String sender, int lead) {
    return switch (problem) {
      case TYPE -> Arrival.wrongType(sender, length, Element.ofSignature(theirs), type);
      case TOO_LONG -> Arrival.tooLong(sender, length, room, type);
      case TOO_SHORT -> Arrival.tooShort(sender, length, room, type);
      case CALL ->
          "is "
              + Signature.describe(own)
              + " here, but "
              + (lead == 0
                  ? Signature.describe(theirs) + " at " + sender
                  : sender
                      + " sent nothing for it and has gone on to "
                      + Signature.describe(theirs));
    };
  }

  /** Such as "rank 1". The sentence has named the communicator already. */
  static String nameOf(Context context, int member) {
    return context.describeMember(member).replaceFirst("(?s) of '.*", "");
  }

  /** What to say of a call besides its line. */
  enum Detail {
    NONE,
    ARGUMENTS,
    SIZE
  }

  /** Such as "; rank 0 called bcast at Solver.java:88". A guess says that it is one. */
  static String line(String who, Sighting.Id call, @Nullable Sighting found, Detail detail) {
    if (found == null || found.origin().site().place().isEmpty()) {
      return "; " + who + " called it at a line that is not known";
    }
    if (!found.id().equals(call)) {
      return "; "
          + who
          + " called it too often to keep its line without --strict, but an earlier one like it was "
          + found.origin().site();
    }
    long signature = found.signature();
    return "; "
        + who
        + " called "
        + found.origin().site()
        + switch (detail) {
          case NONE -> "";
          case ARGUMENTS -> Signature.arguments(signature);
          case SIZE -> " with " + Element.ofSignature(signature).measure(found.length());
        };
  }
}
