package dev.weft.mpi.schedule;

import static dev.weft.mpi.schedule.Schedule.INPUT;
import static dev.weft.mpi.schedule.Schedule.OUTPUT;

/** The collectives that move data without combining it. A block is one rank's share, in bytes. */
public final class Movements {
  /** The most peers that a rank deals with in one round, which bounds the operations under way. */
  private static final int PEERS_A_ROUND = 32;

  private Movements() {}

  /**
   * Dissemination: each rank signals the one 1, 2, 4, ... ahead of it. Of 5 ranks, rank 0 hears
   * from 4, then from 3 (who has heard from 2), then from 1.
   */
  public static void barrier(Schedule schedule, int rank, int size) {
    for (int distance = 1; distance < size; distance *= 2) {
      schedule.send(wrap(rank + distance, size), INPUT, 0);
      schedule.receive(wrap(rank - distance + size, size), OUTPUT, 0);
      schedule.await();
    }
  }

  /**
   * A binomial tree, counted from the root. Of 6 ranks with root 0, rank 0 sends to 4, 2 and 1,
   * rank 4 to 5, and rank 2 to 3. The root sends its input, and the others what they have received.
   */
  public static void bcast(Schedule schedule, int rank, int size, int root, long length) {
    int relative = wrap(rank - root + size, size);
    int span = rank == root ? Integer.highestOneBit(size) * 2 : Integer.lowestOneBit(relative);
    if (rank != root) {
      schedule.receive(wrap(relative - span + root, size), OUTPUT, length);
      schedule.await();
    }
    for (int distance = span / 2; distance > 0; distance /= 2) {
      if (relative + distance < size) {
        schedule.send(wrap(rank + distance, size), rank == root ? INPUT : OUTPUT, length);
      }
    }
    schedule.await();
  }

  /** Every rank sends straight to the root, whose own block is at {@code own}. */
  public static void gather(
      Schedule schedule, int rank, int size, int root, long own, long ownLength, long block) {
    if (rank != root) {
      schedule.send(root, INPUT, ownLength);
    } else {
      schedule.copy(own, OUTPUT + root * block, ownLength);
      for (int step = 1; step < size; step++) {
        int peer = wrap(root + step, size);
        schedule.receive(peer, OUTPUT + peer * block, block);
        awaitFullRound(schedule, step);
      }
    }
    schedule.await();
  }

  /** The root sends straight to every rank, and last copies its own block to {@code own}. */
  public static void scatter(
      Schedule schedule, int rank, int size, int root, long own, long block) {
    if (rank != root) {
      schedule.receive(root, OUTPUT, block);
      schedule.await();
      return;
    }
    for (int step = 1; step < size; step++) {
      int peer = wrap(root + step, size);
      schedule.send(peer, INPUT + peer * block, block);
      awaitFullRound(schedule, step);
    }
    schedule.await();
    schedule.copy(INPUT + root * block, own, block);
  }

  /**
   * Bruck's algorithm, in place: each round doubles the run of blocks that a rank has, starting at
   * its own. Of 5 ranks, rank 3 gets block 4 from rank 4, blocks 0-1 from rank 0, and 2 from rank
   * 2.
   */
  public static void allGather(
      Schedule schedule, int rank, int size, long own, long ownLength, long block) {
    schedule.copy(own, OUTPUT + rank * block, ownLength);
    for (int have = 1; have < size; have *= 2) {
      int blocks = Math.min(have, size - have);
      int behind = wrap(rank - have + size, size);
      int ahead = wrap(rank + have, size);
      // A run that passes the last block goes as two messages.
      int sentFirst = Math.min(blocks, size - rank);
      schedule.send(behind, OUTPUT + rank * block, sentFirst * block);
      if (sentFirst < blocks) {
        schedule.send(behind, OUTPUT, (blocks - sentFirst) * block);
      }
      int receivedFirst = Math.min(blocks, size - ahead);
      schedule.receive(ahead, OUTPUT + ahead * block, receivedFirst * block);
      if (receivedFirst < blocks) {
        schedule.receive(ahead, OUTPUT, (blocks - receivedFirst) * block);
      }
      schedule.await();
    }
  }

  /**
   * At step k each rank sends to the one k ahead and receives from the one k behind, so that no
   * rank is everyone's first target. Of 4 ranks, rank 1 sends to 2, 3, 0 and hears from 0, 3, 2.
   */
  public static void allToAll(Schedule schedule, int rank, int size, long sentBlock, long block) {
    schedule.copy(INPUT + rank * sentBlock, OUTPUT + rank * block, sentBlock);
    for (int step = 1; step < size; step++) {
      int ahead = wrap(rank + step, size);
      int behind = wrap(rank - step + size, size);
      schedule.send(ahead, INPUT + ahead * sentBlock, sentBlock);
      schedule.receive(behind, OUTPUT + behind * block, block);
      awaitFullRound(schedule, step);
    }
    schedule.await();
  }

  private static void awaitFullRound(Schedule schedule, int step) {
    if (step % PEERS_A_ROUND == 0) {
      schedule.await();
    }
  }

  /** A rank from 0 to below twice the size, taken round the ring without a division. */
  static int wrap(int rank, int size) {
    return rank < size ? rank : rank - size;
  }
}
