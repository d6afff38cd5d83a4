package dev.weft.mpi.report;

import dev.weft.mpi.core.Signature;
import dev.weft.mpi.report.Envelope.Space;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A rank's operations as its program would know them: a collective is not a list of messages. */
public final class Deeds {
  /**
   * An operation or a message.
   *
   * @param isWhole whether it stands for a request or for collectives, and not for one message
   * @param collective such as "reduce with SUM and root 0", or nothing if none is known
   * @param number of that collective on its communicator, or 0 if it is not known
   */
  public record Deed(Envelope envelope, boolean isWhole, String collective, int number) {
    public static Deed of(Envelope envelope) {
      return new Deed(envelope, envelope.role() == Envelope.Role.WORK, collectiveOf(envelope), 0);
    }

    private static Deed past(Envelope envelope) {
      return new Deed(envelope, isOfCollective(envelope), collectiveOf(envelope), 0);
    }
  }

  private Deeds() {}

  private static String collectiveOf(Envelope envelope) {
    boolean isNamed = isOfCollective(envelope) && envelope.signature() != 0;
    return isNamed ? Signature.describe(envelope.signature()) : "";
  }

  private static boolean isOfCollective(Envelope envelope) {
    Space space = envelope.space();
    return space == Space.COLLECTIVE || space == Space.REQUEST || space == Space.SIDE;
  }

  /** What it has under way, with the messages for which its requests and windows wait. */
  public static List<Deed> pending(Statement rank) {
    return Stream.concat(rank.details().pending().stream(), rank.background().stream())
        .map(Deed::of)
        .toList();
  }

  public static List<Deed> unexpected(Statement rank) {
    return rank.details().unexpected().stream().map(Deed::of).toList();
  }

  /**
   * What it started last, oldest first. Collectives that follow each other on one communicator are
   * one deed, since a receive does not tell which of them it is for.
   */
  public static List<Deed> history(Statement rank) {
    List<Deed> deeds = new ArrayList<>();
    Set<Long> seen = new HashSet<>();
    for (Envelope envelope : rank.details().history().reversed()) {
      Deed later = deeds.isEmpty() ? null : deeds.getLast();
      if (later == null || !areOneDeed(later.envelope, envelope)) {
        boolean isLatest = envelope.space() == Space.COLLECTIVE && seen.add(envelope.comm());
        deeds.add(isLatest ? latestCollective(rank, envelope) : Deed.past(envelope));
      } else if (later.collective.isEmpty()) {
        deeds.set(deeds.size() - 1, Deed.past(envelope));
      }
    }
    return deeds.reversed();
  }

  private static boolean areOneDeed(Envelope a, Envelope b) {
    return isOfCollective(a)
        && a.space() == b.space()
        && a.comm() == b.comm()
        && (a.space() != Space.REQUEST || a.tag() == b.tag());
  }

  private static Deed latestCollective(Statement rank, Envelope part) {
    return rank.comm(part.comm())
        .map(
            comm ->
                new Deed(
                    part, /* isWhole= */ true, Signature.describe(comm.last()), comm.entered()))
        .orElseGet(() -> Deed.past(part));
  }

  /**
   * Such as "send to rank 1, tag 7, on world", or "part of barrier on world".
   *
   * @param isRelative whether a peer goes by its distance, so that the ranks of a ring read alike
   */
  public static String words(Scene scene, Statement rank, Deed deed, boolean isRelative) {
    Envelope envelope = deed.envelope;
    if (!isOfCollective(envelope)) {
      return new Wording(scene, rank, isRelative).of(envelope);
    }
    String on = " on " + Names.ofComm(rank, envelope.comm());
    if (deed.number != 0) {
      return "collectives"
          + on
          + ", up to #"
          + Integer.toUnsignedString(deed.number)
          + ", "
          + deed.collective;
    }
    return (deed.isWhole ? "" : "part of ")
        + (deed.collective.isEmpty() ? "a collective" : deed.collective)
        + (envelope.space() == Space.REQUEST ? ", non-blocking," : "")
        + on;
  }
}
