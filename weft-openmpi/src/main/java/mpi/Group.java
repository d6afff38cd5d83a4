package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Groups;
import dev.weft.mpi.core.Members;
import dev.weft.mpi.error.Face;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An ordered set of processes. */
@Face
public final class Group implements Freeable {
  private volatile @Nullable Members members;

  Group(Members members) {
    this.members = members;
  }

  /** The members of an argument, which is checked. */
  static Members members(@Nullable Group group) {
    Members members = group == null ? null : group.members;
    if (members == null) {
      throw Lifecycle.errors().of(ErrorClass.GROUP, "was given a group that is null");
    }
    return members;
  }

  /** The number of members. */
  public int getSize() throws MPIException {
    return guard(() -> members(this).size());
  }

  /** This process's rank, or {@code MPI.UNDEFINED} if it is not a member. */
  public int getRank() throws MPIException {
    return orUndefined(guard(() -> members(this).rankOf(Lifecycle.running().id())));
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void free() throws MPIException {
    guard(() -> members(this));
    if (this != MPI.GROUP_EMPTY) {
      members = null;
    }
  }

  /** Whether this is the null handle, as it is once it has been freed. */
  public boolean isNull() {
    return members == null;
  }

  /**
   * The ranks that some members of the first group have in the second, or {@link MPI#UNDEFINED}.
   */
  public static int[] translateRanks(Group group1, int[] ranks1, Group group2) throws MPIException {
    return guard(
        () -> {
          Members from = members(group1);
          Members to = members(group2);
          return IntStream.of(ranks(ranks1))
              .map(
                  rank ->
                      rank == MPI.PROC_NULL ? rank : orUndefined(Groups.translate(from, rank, to)))
              .toArray();
        });
  }

  /** {@code MPI.IDENT}, {@code MPI.SIMILAR} or {@code MPI.UNEQUAL}. */
  public static int compare(Group group1, Group group2) throws MPIException {
    return constantOf(guard(() -> Groups.compare(members(group1), members(group2))));
  }

  /** The members of the first group, and then the other members of the second. */
  public static Group union(Group group1, Group group2) throws MPIException {
    return of(() -> Groups.union(members(group1), members(group2)));
  }

  /** The members of the first group that are in the second too. */
  public static Group intersection(Group group1, Group group2) throws MPIException {
    return of(() -> Groups.intersection(members(group1), members(group2)));
  }

  /** The members of the first group that are not in the second. */
  public static Group difference(Group group1, Group group2) throws MPIException {
    return of(() -> Groups.difference(members(group1), members(group2)));
  }

  /** The members with these ranks, in this order. */
  public Group incl(int[] ranks) throws MPIException {
    return of(() -> Groups.include(members(this), ranks(ranks)));
  }

  /** All members but those with these ranks. */
  public Group excl(int[] ranks) throws MPIException {
    return of(() -> Groups.exclude(members(this), ranks(ranks)));
  }

  /** Each range is a first rank, a last one and a stride. */
  public Group rangeIncl(int[][] ranges) throws MPIException {
    return incl(expand(ranges));
  }

  /**
   * All members but those in some ranges, each of which is a first rank, a last rank and a stride.
   */
  public Group rangeExcl(int[][] ranges) throws MPIException {
    return excl(expand(ranges));
  }

  static int constantOf(Groups.Likeness likeness) {
    return switch (likeness) {
      case IDENTICAL -> MPI.IDENT;
      case CONGRUENT -> MPI.CONGRUENT;
      case SIMILAR -> MPI.SIMILAR;
      case UNEQUAL -> MPI.UNEQUAL;
    };
  }

  private int[] expand(int[][] ranges) {
    return guard(() -> Groups.expand(members(this), Handler.ofWorld().required(ranges, "ranges")));
  }

  private static int[] ranks(int @Nullable [] ranks) {
    return Handler.ofWorld().required(ranks, "ranks");
  }

  private static int orUndefined(int rank) {
    return rank < 0 ? MPI.UNDEFINED : rank;
  }

  private static Group of(Supplier<Members> members) {
    return new Group(guard(members));
  }

  private static <T> T guard(Supplier<T> work) {
    Lifecycle.running();
    return Handler.ofWorld().guard(work);
  }
}
