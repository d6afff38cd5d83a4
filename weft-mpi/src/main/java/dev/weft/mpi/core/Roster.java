package dev.weft.mpi.core;

import java.util.Arrays;

/** Who is in a communicator, and the context id that each has chosen for it. */
final class Roster {
  final Members members;

  /** Each member's id, or just one if they are all the same. */
  final int[] ids;

  /** How many of the members form an intercommunicator's low group, or 0. */
  final int lowSize;

  Roster(Members members, int[] ids, int lowSize) {
    this.members = members;
    this.ids = ids;
    this.lowSize = lowSize;
  }

  /** Like the constructor, but keeps one id if one will do. */
  static Roster compact(Members members, int[] ids, int lowSize) {
    boolean same = Arrays.stream(ids).allMatch(id -> id == ids[0]);
    return new Roster(members, same ? new int[] {ids[0]} : ids, lowSize);
  }

  int id(int member) {
    return ids[ids.length == 1 ? 0 : member];
  }
}
