package dev.weft.mpi.core;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Signature.Kind;
import dev.weft.mpi.reduce.Element;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes new communicators out of one. Each member brings a context id of its own choosing. */
public final class Derivation {
  /** The colour of a rank that joins no communicator. Any other is at least 0. */
  public static final int NO_COLOR = -1;

  private record Applicant(int rank, int key, int id) {}

  private Derivation() {}

  public static Context dup(Context parent) {
    int[] ids = exchange(parent, Kind.DUP, parent.local.newContextId());
    return new Context(
        parent.local, name("dup", parent), parent.members, parent.rank(), compact(ids));
  }

  public static void checkColor(Context parent, int color) {
    if (color < 0) {
      throw parent.local.errors.of(
          ErrorClass.ARGUMENT, "needs a colour of at least 0, but was given " + color);
    }
  }

  /** Groups the ranks by colour, and orders each group by key and then by rank. */
  public static @Nullable Context split(Context parent, int color, int key) {
    int[] all = exchange(parent, Kind.SPLIT, color, key, parent.local.newContextId());
    if (color == NO_COLOR) {
      return null;
    }
    List<Applicant> group = new ArrayList<>();
    for (int rank = 0; rank < parent.size(); rank++) {
      if (all[3 * rank] == color) {
        group.add(new Applicant(rank, all[3 * rank + 1], all[3 * rank + 2]));
      }
    }
    group.sort(Comparator.comparingInt(Applicant::key));
    Members members =
        Members.of(group.stream().mapToLong(member -> parent.peer(member.rank())).toArray());
    int[] ids = group.stream().mapToInt(Applicant::id).toArray();
    int rank = members.rankOf(parent.peer(parent.rank()));
    return new Context(parent.local, name("split " + color, parent), members, rank, compact(ids));
  }

  private static int[] exchange(Context parent, Kind kind, int... own) {
    int[] all = new int[own.length * parent.size()];
    try (Call call = parent.begin()) {
      call.input.bind(own, 0, own.length, Element.INT);
      call.output.bind(all, 0, all.length, Element.INT);
      Collectives.allGather(parent, call, kind);
    }
    return all;
  }

  /** Stays short however long a chain of communicators grows. */
  private static String name(String how, Context parent) {
    return how + " of " + (parent.name().length() > 48 ? "..." : parent.name());
  }

  private static int[] compact(int[] ids) {
    return Arrays.stream(ids).allMatch(id -> id == ids[0]) ? new int[] {ids[0]} : ids;
  }
}
