package dev.weft.mpi.schedule;

import static dev.weft.mpi.schedule.Movements.wrap;
import static dev.weft.mpi.schedule.Schedule.OUTPUT;

/**
 * The collectives that combine data. The order of the operands depends only on the number of ranks,
 * the root and the length, so the same inputs give the same bits. A rank's contribution is at
 * {@code own}, which is the output itself when the call is in place.
 */
public final class Reductions {
  /** From here on, an allReduce is bound by the bytes that it moves and not by its rounds. */
  private static final long LARGE_BYTES = 32 * 1024;

  private Reductions() {}

  /**
   * A binomial tree, counted from the root. Of 6 ranks with root 0, rank 2 adds in 3 and rank 4
   * adds in 5, and rank 0 adds in 1, then 2, then 4.
   */
  public static void reduce(
      Schedule schedule, int rank, int size, int root, long own, long length) {
    int relative = wrap(rank - root + size, size);
    int span = rank == root ? size : Integer.lowestOneBit(relative);
    long partial = own;
    if (span > 1 && relative + 1 < size) {
      long incoming = schedule.scratch(length);
      long result = rank == root ? OUTPUT : schedule.scratch(length);
      for (int distance = 1; distance < span && relative + distance < size; distance *= 2) {
        schedule.receive(wrap(rank + distance, size), incoming, length);
        schedule.await();
        schedule.reduce(partial, incoming, result, length);
        partial = result;
      }
    }
    if (rank == root) {
      schedule.copy(partial, OUTPUT, length);
    } else {
      schedule.send(wrap(relative - span + root, size), partial, length);
      schedule.await();
    }
  }

  /** Whether {@link #allReduce} splits data of this length among the ranks. */
  public static boolean isLarge(long length) {
    return length >= LARGE_BYTES;
  }

  /**
   * First neighbours pair up until a power of two remain: of 6 ranks, 0 hands its data to 1 and 2
   * to 3, and 1, 3, 4 and 5 go on as members 0 to 3. Those reduce among themselves, and each that
   * stood in for a neighbour passes it the result.
   */
  public static void allReduce(
      Schedule schedule, int rank, int size, long own, long length, int elementBytes) {
    int members = Integer.highestOneBit(size);
    int pairs = size - members;
    boolean paired = rank < 2 * pairs;
    if (paired && rank % 2 == 0) {
      schedule.send(rank + 1, own, length);
      schedule.await();
      schedule.receive(rank + 1, OUTPUT, length);
      schedule.await();
      return;
    }
    if (size == 1) {
      schedule.copy(own, OUTPUT, length);
      return;
    }
    long incoming =
        schedule.scratch(isLarge(length) && !paired ? length / 2 + elementBytes : length);
    long partial = own;
    if (paired) {
      schedule.receive(rank - 1, incoming, length);
      schedule.await();
      schedule.reduce(incoming, own, OUTPUT, length);
      partial = OUTPUT;
    }
    int member = paired ? rank / 2 : rank - pairs;
    if (isLarge(length)) {
      halve(schedule, member, members, pairs, 1, partial, incoming, 0, length, elementBytes);
    } else {
      doubleUp(schedule, member, members, pairs, partial, incoming, length);
    }
    if (paired) {
      schedule.send(rank - 1, OUTPUT, length);
      schedule.await();
    }
  }

  /** Recursive doubling: of 4 members, 0 swaps everything with 1, and then the sum with 2. */
  private static void doubleUp(
      Schedule schedule,
      int member,
      int members,
      int pairs,
      long partial,
      long incoming,
      long length) {
    for (int bit = 1; bit < members; bit *= 2) {
      int partner = rankOf(member ^ bit, pairs);
      long mine = bit == 1 ? partial : OUTPUT;
      schedule.send(partner, mine, length);
      schedule.receive(partner, incoming, length);
      schedule.await();
      combine(schedule, (member & bit) == 0, mine, incoming, OUTPUT, length);
    }
  }

  /**
   * Recursive halving, and doubling on the way back. Of 4 members, 0 reduces the first half with 1,
   * then the first quarter with 2. It swaps that finished quarter with 2, and the half with 1.
   */
  private static void halve(
      Schedule schedule,
      int member,
      int members,
      int pairs,
      int bit,
      long partial,
      long incoming,
      long from,
      long to,
      int elementBytes) {
    if (bit == members) {
      return;
    }
    boolean lower = (member & bit) == 0;
    int partner = rankOf(member ^ bit, pairs);
    long middle = from + (to - from) / elementBytes / 2 * elementBytes;
    long kept = lower ? from : middle;
    long keptLength = lower ? middle - from : to - middle;
    long given = lower ? middle : from;
    long givenLength = to - from - keptLength;

    schedule.send(partner, partial + given, givenLength);
    schedule.receive(partner, incoming, keptLength);
    schedule.await();
    combine(schedule, lower, partial + kept, incoming, OUTPUT + kept, keptLength);

    halve(
        schedule,
        member,
        members,
        pairs,
        bit * 2,
        OUTPUT,
        incoming,
        kept,
        kept + keptLength,
        elementBytes);

    schedule.send(partner, OUTPUT + kept, keptLength);
    schedule.receive(partner, OUTPUT + given, givenLength);
    schedule.await();
  }

  private static void combine(
      Schedule schedule, boolean lower, long mine, long theirs, long to, long length) {
    schedule.reduce(lower ? mine : theirs, lower ? theirs : mine, to, length);
  }

  private static int rankOf(int member, int pairs) {
    return member < pairs ? 2 * member + 1 : member + pairs;
  }
}
