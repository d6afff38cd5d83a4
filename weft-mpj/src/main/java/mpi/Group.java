package mpi;

import dev.weft.mpi.core.Groups;
import dev.weft.mpi.core.Members;
import dev.weft.mpi.error.Face;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Processes in an order. A group never changes. */
@Face
public class Group {
  final Members members;

  Group(Members members) {
    this.members = members;
  }

  /** How many members it has. */
  public int Size() throws MPIException {
    return members.size();
  }

  /** The rank of this process in it, or {@link MPI#UNDEFINED}. */
  public int Rank() throws MPIException {
    return MpjJob.rankIn(members);
  }

  /** The ranks in the second group of members of the first, or {@link MPI#UNDEFINED}. */
  public static int[] Translate_ranks(Group group1, int[] ranks1, Group group2)
      throws MPIException {
    return MpjJob.guard(
        () ->
            IntStream.of(MpjJob.required(ranks1, "ranks"))
                .map(rank -> Groups.translate(membersOf(group1), rank, membersOf(group2)))
                .toArray());
  }

  /** {@link MPI#IDENT}, {@link MPI#SIMILAR} or {@link MPI#UNEQUAL}. */
  public static int Compare(Group group1, Group group2) throws MPIException {
    return MpjCodes.of(Groups.compare(membersOf(group1), membersOf(group2)));
  }

  /** The members of the first, and then those that only the second has. */
  public static Group Union(Group group1, Group group2) throws MPIException {
    return new Group(Groups.union(membersOf(group1), membersOf(group2)));
  }

  /** The members of the first that the second has too. */
  public static Group Intersection(Group group1, Group group2) throws MPIException {
    return new Group(Groups.intersection(membersOf(group1), membersOf(group2)));
  }

  /** The members of the first that the second lacks. */
  public static Group Difference(Group group1, Group group2) throws MPIException {
    return new Group(Groups.difference(membersOf(group1), membersOf(group2)));
  }

  /** The members with these ranks, in this order. */
  public Group Incl(int[] ranks) throws MPIException {
    return new Group(MpjJob.guard(() -> Groups.include(members, MpjJob.required(ranks, "ranks"))));
  }

  /** All members but those with these ranks. */
  public Group Excl(int[] ranks) throws MPIException {
    return new Group(MpjJob.guard(() -> Groups.exclude(members, MpjJob.required(ranks, "ranks"))));
  }

  /** As {@link #Incl}, for triples of a first rank, a last one and a stride. */
  public Group Range_incl(int[][] ranges) throws MPIException {
    return Incl(expand(ranges));
  }

  /** As {@link #Excl}, for triples of a first rank, a last one and a stride. */
  public Group Range_excl(int[][] ranges) throws MPIException {
    return Excl(expand(ranges));
  }

  /** Has nothing to do: the garbage collector takes a group that is no longer used. */
  public void free() {}

  private int[] expand(int[][] ranges) {
    return MpjJob.guard(() -> Groups.expand(members, MpjJob.required(ranges, "ranges")));
  }

  static Members membersOf(@Nullable Group group) {
    return MpjJob.required(group, "a group").members;
  }
}
