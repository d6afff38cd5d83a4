package dev.weft.tests.survive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.Group;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.Op;
import dev.weft.mpi.Request;
import dev.weft.mpi.Session;
import dev.weft.mpi.Window;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Rounds of communication, agree and shrink, while ranks are killed at random moments. Each rank
 * prints how each round has ended, and these lines must be the same at all, the doomed included.
 * The arguments are the seed and the number of deaths.
 */
final class Storm {
  private Storm() {}

  public static void main(String[] args) {
    long seed = Long.parseLong(args[0]);
    int deaths = Integer.parseInt(args[1]);
    try (Session session = Session.open()) {
      Communicator comm = session.world();
      Group world = comm.group();
      int lastRound = lastRoundOf(comm.rank(), comm.size(), deaths, new Random(seed));
      Random shared = new Random(seed);
      boolean isOver = false;
      for (int round = 0; !isOver; round++) {
        if (round == lastRound) {
          dieSoon(new Random(seed + comm.rank()).nextLong(5_000_000));
        }
        String outcome = agree(comm, attempt(comm, shared.nextInt(8), 1 << shared.nextInt(16)));
        isOver = outcome.equals("true") && comm.size() == world.size() - deaths;
        if (shared.nextBoolean() || !outcome.equals("true")) {
          comm = comm.shrink();
        }
        System.out.println(round + ": " + outcome + " " + Fate.ranksIn(world, comm.group()));
      }
    }
  }

  /** Half of the victims lead the agreements, and half die in the same round as the one before. */
  private static int lastRoundOf(int rank, int size, int deaths, Random random) {
    List<Integer> living = new ArrayList<>(IntStream.range(0, size).boxed().toList());
    for (int round = random.nextInt(10), death = 0; death < deaths; death++) {
      int place = random.nextBoolean() ? 0 : random.nextInt(living.size());
      if (living.remove(/* index */ place) == rank) {
        return round;
      }
      round += random.nextBoolean() ? 0 : random.nextInt(12);
    }
    return -1;
  }

  private static void dieSoon(long nanos) {
    Thread.ofPlatform()
        .start(
            () -> {
              LockSupport.parkNanos(nanos);
              Fate.die();
            });
  }

  private static boolean attempt(Communicator comm, int kind, int length) {
    try {
      communicate(comm, kind, length);
      return true;
    } catch (MpiException failure) {
      assertThat(failure.errorClass())
          .as(failure.getMessage())
          .isIn(ErrorClass.PEER_DIED, ErrorClass.REVOKED);
      // Collectives end without it.
      if (kind <= 1) {
        comm.revoke();
      }
      return false;
    }
  }

  private static String agree(Communicator comm, boolean value) {
    try {
      return String.valueOf(comm.agree(value));
    } catch (MpiException failure) {
      return failure.errorClass().name();
    }
  }

  private static void communicate(Communicator comm, int kind, int length) {
    int size = comm.size();
    long[] data = new long[length];
    Arrays.fill(data, comm.rank());
    long sum = size * (size - 1L) / 2;
    long expected =
        switch (kind) {
          case 0 -> {
            int previous = (comm.rank() + size - 1) % size;
            comm.sendRecv(Data.of(data), (comm.rank() + 1) % size, 0, Data.of(data), previous, 0);
            yield previous;
          }
          case 1, 2 -> {
            comm.allReduce(Data.of(data), Op.SUM);
            yield sum;
          }
          case 3 -> {
            comm.bcast(Data.of(data), size - 1);
            yield size - 1;
          }
          case 4 -> {
            Request request = comm.async().allReduce(Data.of(data), Op.MAX);
            request.await();
            yield size - 1;
          }
          case 5 -> {
            try (Communicator copy = comm.dup()) {
              copy.allReduce(Data.of(data), Op.MIN);
            }
            yield 0;
          }
          case 6 -> {
            try (Window window = Window.of(comm, Data.of(data))) {
              window.fence();
              window.at((comm.rank() + 1) % size, 0).put(Data.of(new long[length]));
              window.lastFence();
            }
            yield 0;
          }
          default -> comm.rank();
        };
    assertThat(LongStream.of(data).distinct()).containsExactly(expected);
  }
}
