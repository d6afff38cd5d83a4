package dev.weft.mpi;

import dev.weft.mpi.core.Groups;
import dev.weft.mpi.core.Members;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Processes in an order, numbered from 0. A group is immutable, and making one involves no other
 * rank. Two are equal if they have the same processes in the same order.
 */
public final class Group {
  final Members members;

  /** This process, whether it is a member or not. */
  private final long self;

  Group(Members members, long self) {
    this.members = members;
    this.self = self;
  }

  /** The number of processes. */
  public int size() {
    return members.size();
  }

  /** This process's rank, if it is a member. */
  public OptionalInt rank() {
    return ifMember(members.rankOf(self));
  }

  /** The rank in another group of one of this group's processes, if it has one. */
  public OptionalInt translate(int rank, Group other) {
    return ifMember(Groups.translate(members, rank, membersOf(other)));
  }

  /** The processes with these ranks, in this order. */
  public Group include(int... ranks) {
    return new Group(Groups.include(members, Arguments.required(ranks, "ranks")), self);
  }

  /** The processes without these ranks. */
  public Group exclude(int... ranks) {
    return new Group(Groups.exclude(members, Arguments.required(ranks, "ranks")), self);
  }

  /** These processes, and then those that only the other group has. */
  public Group union(Group other) {
    return new Group(Groups.union(members, membersOf(other)), self);
  }

  /** The processes that the other group has too, in this one's order. */
  public Group intersection(Group other) {
    return new Group(Groups.intersection(members, membersOf(other)), self);
  }

  /** The processes that the other group lacks. */
  public Group difference(Group other) {
    return new Group(Groups.difference(members, membersOf(other)), self);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Group group && members.equals(group.members);
  }

  @Override
  public int hashCode() {
    return members.hashCode();
  }

  /** Such as "a group of 4". */
  @Override
  public String toString() {
    return "a group of " + size();
  }

  /** The members of an argument, which is checked. */
  static Members membersOf(@Nullable Group group) {
    return Arguments.required(group, ErrorClass.GROUP, "a group").members;
  }

  private static OptionalInt ifMember(int rank) {
    return rank < 0 ? OptionalInt.empty() : OptionalInt.of(rank);
  }
}
