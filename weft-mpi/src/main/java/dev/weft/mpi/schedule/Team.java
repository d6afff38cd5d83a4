package dev.weft.mpi.schedule;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some members of a communicator that run an algorithm among themselves, numbered from 0. */
public final class Team {
  /** This member's number in the team, which is out of range if it is not in it. */
  final int rank;

  final int size;
  private final int first;
  private final int @Nullable [] members;

  private Team(int rank, int size, int first, int @Nullable [] members) {
    this.rank = rank;
    this.size = size;
    this.first = first;
    this.members = members;
  }

  /** Consecutive members, as the member {@code self} sees them. */
  public static Team range(int first, int size, int self) {
    return new Team(self - first, size, first, null);
  }

  /** Members in ascending order. */
  static Team of(int[] members, int self) {
    return new Team(Arrays.binarySearch(members, self), members.length, 0, members);
  }

  /** The same team with another member in one place, as the one at a given rank sees it. */
  Team replacing(int number, int member, int rank) {
    int[] others = IntStream.range(0, size).map(i -> i == number ? member : member(i)).toArray();
    return new Team(rank, size, 0, others);
  }

  /** The member with a number from 0 to below twice the size, taken round the ring. */
  int member(int number) {
    return members == null ? first + wrap(number) : members[wrap(number)];
  }

  /** The number that is so far ahead of this member's, round the ring. */
  int ahead(int distance) {
    return wrap(rank + distance);
  }

  int behind(int distance) {
    return wrap(rank - distance + size);
  }

  /** A number from 0 to below twice the size, taken round the ring without a division. */
  int wrap(int number) {
    return number < size ? number : number - size;
  }
}
