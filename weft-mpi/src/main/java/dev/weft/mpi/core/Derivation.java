package dev.weft.mpi.core;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes new communicators out of one. Each member brings a context id of its own choosing. */
public final class Derivation {
  /** The colour of a rank that joins no communicator. Any other is at least 0. */
  public static final int NO_COLOR = -1;

  /** A communicator that may be used once its request is complete. */
  public record Pending(Context context, Transfer request) {}

  private record Applicant(int member, long color, long key, int id) {}

  private Derivation() {}

  /** With the parent's topology and attributes. */
  public static Context dup(Context parent) {
    Context copy = copy(parent, Kind.DUP, parent.topology());
    parent.attributes().copyTo(copy.attributes());
    return copy;
  }

  /** The same members under new ids, with no attributes: for a topology, a window or a file. */
  public static Context copy(Context parent, Kind kind, @Nullable Topology topology) {
    long[] ids = Exchanges.allGather(parent, kind, parent.local.newContextId());
    Roster roster =
        Roster.compact(
            parent.roster.members,
            Arrays.stream(ids).mapToInt(id -> (int) id).toArray(),
            parent.roster.lowSize);
    return parent.local.enrol(
        new Context(parent.local, name(kind.label, parent), roster, topology));
  }

  public static Pending startDup(Context parent) {
    int[] ids = new int[parent.roster.members.size()];
    Call call = parent.beginRequest(/* persistent= */ false);
    int id = parent.local.newContextId();
    call.input.bind(new int[] {id}, 0, 1, TypeMap.of(Element.INT));
    call.output.bind(ids, 0, ids.length, TypeMap.of(Element.INT));
    Collectives.allGatherAmongMembers(parent, call, Kind.DUP);
    Transfer request = call.request().start();
    Roster roster = new Roster(parent.roster.members, ids, parent.roster.lowSize);
    Context copy = new Context(parent.local, name("dup", parent), roster, parent.topology());
    copy.awaitsBirth(request);
    parent.local.contexts().add(id, copy);
    parent.attributes().copyTo(copy.attributes());
    return new Pending(copy, request);
  }

  public static void checkColor(Context parent, int color) {
    if (color < 0) {
      throw parent.local.errors.of(
          ErrorClass.ARGUMENT, "needs a colour of at least 0, but was given " + color);
    }
  }

  /**
   * Groups the ranks by colour, and orders each group by key and then by rank. A part of an
   * intercommunicator that has nobody on the other side gets none.
   */
  public static @Nullable Context split(Context parent, int color, int key) {
    return split(parent, Kind.SPLIT, "split " + color, color, key, null);
  }

  /** A split into the ranks of each host. */
  public static @Nullable Context splitByHost(Context parent, boolean joins, int key) {
    parent.checkInter(false);
    return split(
        parent,
        Kind.SPLIT,
        "host",
        joins ? parent.local.hostAmong(parent.group()) : NO_COLOR,
        key,
        null);
  }

  /** A split in which each rank names the group that it joins, or one that it is not in. */
  public static @Nullable Context create(Context parent, Members group) {
    Groups.checkWithin(group, parent);
    int rank = group.rankOf(parent.local.id);
    int color = rank < 0 ? NO_COLOR : parent.isInter() ? 0 : parent.rankOf(group.peer(0));
    Context part = split(parent, Kind.CREATE, "group", color, rank, null);
    if (part != null && !part.group().equals(group)) {
      throw parent.local.errors.of(
          ErrorClass.MISMATCH, "was given a group that not all of its members were given");
    }
    return part;
  }

  /** Only the group's members take part. A rank that is not one of them gets null at once. */
  public static @Nullable Context createAlone(Context parent, Members group, int tag) {
    parent.checkInter(false);
    parent.checkTag(tag);
    Groups.checkWithin(group, parent);
    return group.rankOf(parent.local.id) < 0
        ? null
        : copy(parent.aside(group, tag), Kind.CREATE, null);
  }

  /** Both groups of an intercommunicator in one. The one that says {@code high} comes last. */
  public static Context merge(Context parent, boolean high) {
    parent.checkInter(true);
    List<Applicant> all = apply(parent, Kind.MERGE, 0, high ? 1 : 0);
    return assemble(
        parent,
        "merge",
        all.stream().sorted(Comparator.comparingLong(Applicant::key)).toList(),
        0,
        null);
  }

  /** A split for the library's own purposes, whose result has a topology. */
  public static @Nullable Context split(
      Context parent, Kind kind, String how, long color, int key, @Nullable Topology topology) {
    int lowSize = parent.roster.lowSize;
    List<Applicant> group =
        apply(parent, kind, color, key).stream()
            .filter(applicant -> applicant.color == color)
            .sorted(
                Comparator.comparing((Applicant it) -> it.member >= lowSize)
                    .thenComparingLong(Applicant::key))
            .toList();
    int low = (int) group.stream().filter(applicant -> applicant.member < lowSize).count();
    if (color == NO_COLOR || (parent.isInter() && (low == 0 || low == group.size()))) {
      return null;
    }
    return assemble(parent, how, group, low, topology);
  }

  private static List<Applicant> apply(Context parent, Kind kind, long color, int key) {
    long[] all = Exchanges.allGather(parent, kind, color, key, parent.local.newContextId());
    return IntStream.range(0, all.length / 3)
        .mapToObj(i -> new Applicant(i, all[3 * i], all[3 * i + 1], (int) all[3 * i + 2]))
        .toList();
  }

  private static Context assemble(
      Context parent, String how, List<Applicant> group, int lowSize, @Nullable Topology topology) {
    Members members =
        Members.of(group.stream().mapToLong(it -> parent.peerOfMember(it.member)).toArray());
    int[] ids = group.stream().mapToInt(Applicant::id).toArray();
    return parent.local.enrol(
        new Context(
            parent.local, name(how, parent), Roster.compact(members, ids, lowSize), topology));
  }

  /** Stays short however long a chain of communicators grows. */
  static String name(String how, Context parent) {
    return how + " of " + (parent.name().length() > 48 ? "..." : parent.name());
  }
}
