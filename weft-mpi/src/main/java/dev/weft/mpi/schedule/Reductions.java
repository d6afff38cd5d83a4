package dev.weft.mpi.schedule;

/**
 * The algorithms that combine data. The order of the operands depends only on the team, the root
 * and the length, so the same inputs give the same bits. Unless the operator is commutative, it is
 * the order of the ranks. A rank's contribution is at {@code own}, which may be its result's place.
 */
final class Reductions {
  /** From here on, a reduction is bound by the bytes that it moves and not by its rounds. */
  private static final long LARGE_BYTES = 32 * 1024;

  /** From here on, a piece for each rank is worth a round for each rank. */
  private static final long PIECE_BYTES = 16 * 1024;

  private Reductions() {}

  static boolean isLarge(long length) {
    return length >= LARGE_BYTES;
  }

  static boolean suitsPieces(Team team, long length) {
    return length >= PIECE_BYTES * team.size;
  }

  /** The result's place matters at the root only. */
  static void reduce(Schedule schedule, Team team, int root, long own, long result, long length) {
    boolean isRoot = team.rank == root;
    if (team.size > 2 && suitsPieces(team, length)) {
      Partition pieces = schedule.split(length, team.size);
      long pieceLength = pieces.length(team.rank);
      long piece = isRoot ? result + pieces.start(root) : schedule.scratch(pieceLength);
      reduceScatter(schedule, team, own, pieces, piece);
      Gathers.gather(schedule, team, root, piece, pieceLength, result, pieces);
    } else if (team.size > 8 && isLarge(length)) {
      allReduce(schedule, team, own, isRoot ? result : schedule.scratch(length), length);
    } else if (schedule.isCommutative() || root == 0) {
      alongTree(schedule, team, root, own, result, length);
    } else {
      long total = team.rank == 0 ? schedule.scratch(length) : result;
      alongTree(schedule, team, 0, own, total, length);
      schedule.pass(team, 0, total, root, result, length);
    }
  }

  /**
   * A binomial tree, counted from the root. Of 6 ranks with root 0, rank 2 adds in 3 and rank 4
   * adds in 5, and rank 0 adds in 1, then 2, then 4.
   */
  private static void alongTree(
      Schedule schedule, Team team, int root, long own, long result, long length) {
    schedule.use(Method.PLAIN);
    int relative = team.behind(root);
    int ranks = Trees.size(relative, team.size);
    long partial = own;
    if (ranks > 1) {
      long incoming = schedule.scratch(length);
      long sum = relative == 0 ? result : schedule.scratch(length);
      for (int distance = 1; distance < ranks; distance *= 2) {
        schedule.receive(team.member(team.ahead(distance)), incoming, length);
        schedule.await();
        schedule.reduce(partial, incoming, sum, length);
        partial = sum;
      }
    }
    if (relative == 0) {
      schedule.copy(partial, result, length);
    } else {
      schedule.send(team.member(team.behind(Trees.span(relative, team.size))), partial, length);
      schedule.await();
    }
  }

  /**
   * Each rank gets every other's share of its own block, from the nearest behind it first. Of 5
   * ranks, rank 2 puts 1 and then 0 before its own, puts 3 before 4, and last joins the two. The
   * result is written only when all has been sent, so it may lie over the start of the
   * contribution.
   */
  static void reduceScatter(Schedule schedule, Team team, long own, Partition blocks, long result) {
    schedule.use(Method.PIECES);
    int rank = team.rank;
    int last = team.size - 1;
    long length = blocks.length(rank);
    long incoming = schedule.scratch(length);
    long lower = own + blocks.start(rank);
    long lowerRoom = schedule.scratch(rank > 0 ? length : 0);
    long upper = schedule.scratch(rank < last ? length : 0);
    for (int step = 1; step <= last; step++) {
      int ahead = team.ahead(step);
      int behind = team.behind(step);
      schedule.send(team.member(ahead), own + blocks.start(ahead), blocks.length(ahead));
      schedule.receive(team.member(behind), behind == last ? upper : incoming, length);
      schedule.await();
      if (behind < rank) {
        schedule.reduce(incoming, lower, lowerRoom, length);
        lower = lowerRoom;
      } else if (behind < last) {
        schedule.reduce(incoming, upper, upper, length);
      }
    }
    if (rank < last) {
      schedule.reduce(lower, upper, result, length);
    } else {
      schedule.copy(lower, result, length);
    }
  }

  /**
   * First neighbours pair up until a power of two remain: of 6 ranks, 0 hands its data to 1 and 2
   * to 3, and 1, 3, 4 and 5 go on as members 0 to 3. Those reduce among themselves, and each that
   * stood in for a neighbour passes it the result. That moves the data twice more, so for very
   * large data each rank instead reduces a piece, and they swap the pieces.
   */
  static void allReduce(Schedule schedule, Team team, long own, long result, long length) {
    int rank = team.rank;
    int pairs = team.size - Integer.highestOneBit(team.size);
    if (team.size == 1) {
      schedule.copy(own, result, length);
      return;
    }
    if (pairs > 0 && suitsPieces(team, length)) {
      Partition pieces = schedule.split(length, team.size);
      reduceScatter(schedule, team, own, pieces, result + pieces.start(rank));
      Broadcasts.allGather(schedule, team, result, pieces);
      return;
    }
    schedule.use(isLarge(length) ? Method.HALVES : Method.PLAIN);
    boolean paired = rank < 2 * pairs;
    if (paired && rank % 2 == 0) {
      schedule.send(team.member(rank + 1), own, length);
      schedule.await();
      schedule.receive(team.member(rank + 1), result, length);
      schedule.await();
      return;
    }
    long incoming =
        schedule.scratch(isLarge(length) && !paired ? length / 2 + schedule.unit() : length);
    long partial = own;
    if (paired) {
      schedule.receive(team.member(rank - 1), incoming, length);
      schedule.await();
      schedule.reduce(incoming, own, result, length);
      partial = result;
    }
    if (isLarge(length)) {
      halve(schedule, team, 1, partial, result, incoming, length);
    } else {
      doubleUp(schedule, team, partial, result, incoming, length);
    }
    if (paired) {
      schedule.send(team.member(rank - 1), result, length);
      schedule.await();
    }
  }

  /** Recursive doubling: of 4 members, 0 swaps everything with 1, and then the sum with 2. */
  private static void doubleUp(
      Schedule schedule, Team team, long partial, long result, long incoming, long length) {
    for (int bit = 1; bit <= team.size / 2; bit *= 2) {
      int partner = partner(team, bit);
      long mine = bit == 1 ? partial : result;
      schedule.send(team.member(partner), mine, length);
      schedule.receive(team.member(partner), incoming, length);
      schedule.await();
      combine(schedule, team.rank < partner, mine, incoming, result, length);
    }
  }

  /**
   * Recursive halving, and doubling on the way back. Of 4 members, 0 reduces the first half with 1,
   * then the first quarter with 2. It swaps that finished quarter with 2, and the half with 1.
   */
  private static void halve(
      Schedule schedule,
      Team team,
      int bit,
      long partial,
      long result,
      long incoming,
      long length) {
    if (bit > team.size / 2) {
      return;
    }
    int partner = partner(team, bit);
    boolean lower = team.rank < partner;
    long middle = length / schedule.unit() / 2 * schedule.unit();
    long kept = lower ? 0 : middle;
    long keptLength = lower ? middle : length - middle;
    long given = lower ? middle : 0;
    schedule.send(team.member(partner), partial + given, length - keptLength);
    // Scratch memory is on the heap, which no peer can reach in one copy. Parts of the result that
    // hold nothing yet, or nothing any more, may lie off it.
    long theirs = partial == result ? incoming : result + kept;
    schedule.receive(team.member(partner), theirs, keptLength);
    schedule.await();
    combine(schedule, lower, partial + kept, theirs, result + kept, keptLength);
    boolean givenHasRoom = length - keptLength >= keptLength / 2 + schedule.unit();
    long room = givenHasRoom ? result + given : incoming;
    halve(schedule, team, bit * 2, result + kept, result + kept, room, keptLength);
    schedule.send(team.member(partner), result + kept, keptLength);
    schedule.receive(team.member(partner), result + given, length - keptLength);
    schedule.await();
  }

  private static void combine(
      Schedule schedule, boolean lower, long mine, long theirs, long to, long length) {
    schedule.reduce(lower ? mine : theirs, lower ? theirs : mine, to, length);
  }

  /** The rank of the member whose number differs from this one's in a bit. */
  private static int partner(Team team, int bit) {
    int pairs = team.size - Integer.highestOneBit(team.size);
    int member = (team.rank < 2 * pairs ? team.rank / 2 : team.rank - pairs) ^ bit;
    return member < pairs ? 2 * member + 1 : member + pairs;
  }
}
