package dev.weft.tests.simulation;

import static dev.weft.tests.simulation.Trial.check;
import static dev.weft.tests.simulation.Trial.pick;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.Epoch;
import dev.weft.mpi.Op;
import dev.weft.mpi.Request;
import dev.weft.mpi.Session;
import dev.weft.mpi.Window;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** Threads of each rank run random collectives and accumulates, each team on a communicator. */
final class Teamwork implements Trial {
  private final Conditions conditions;
  private final long[] teams;

  Teamwork(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    conditions = Conditions.random(random, pick(random, 2, 3, 3, 4, 5, 9));
    teams = random.longs(random.nextInt(1, 4)).toArray();
  }

  @Override
  public Conditions conditions() {
    return conditions;
  }

  @Override
  public void play(int rank) {
    Session session = Session.open();
    Latch done = new Latch(teams.length);
    for (long team : teams) {
      Communicator own = session.world().dup();
      Runnable body =
          () -> {
            work(own, new SplittableRandom(team));
            done.countDown();
          };
      if (team % 2 == 0) {
        Latch.platform().startThread("team", body);
      } else {
        Latch.platform().startTask("team", body);
      }
    }
    done.await();
    session.close();
  }

  /** All members of a team draw the same numbers. */
  private void work(Communicator team, SplittableRandom random) {
    for (int steps = random.nextInt(1, 5); steps > 0; steps--) {
      int count = pick(random, 1, 7, conditions.longestBytes() / Long.BYTES / team.size());
      int root = random.nextInt(team.size());
      switch (random.nextInt(6)) {
        case 0 -> sum(team, count);
        case 1 -> overlap(team, count, root);
        case 2 -> transpose(team, count);
        case 3 -> {
          try (Communicator half = team.split(team.rank() % 2)) {
            sum(half, count);
          }
        }
        default -> accumulate(team, Math.min(count, 300), root, random.nextBoolean());
      }
    }
    team.close();
  }

  private static long[] multiples(long factor, int count) {
    return LongStream.rangeClosed(1, count).map(i -> i * factor).toArray();
  }

  private static void expect(long[] found, long factor, String what) {
    check(Arrays.equals(found, multiples(factor, found.length)), "%s is wrong", what);
  }

  private static long triangle(int size) {
    return size * (size + 1L) / 2;
  }

  static void sum(Communicator team, int count) {
    long[] values = multiples(team.rank() + 1, count);
    team.allReduce(Data.of(values), Op.SUM);
    expect(values, triangle(team.size()), "allReduce");
  }

  private static void overlap(Communicator team, int count, int root) {
    long[] mine = multiples(team.rank() + 1, count);
    long[] roots = mine.clone();
    long[] prefix = new long[count];
    Request bcast = team.async().bcast(Data.of(roots), root);
    Request scan = team.async().scan(Data.of(mine), Data.of(prefix), Op.SUM);
    team.barrier();
    Request.awaitAll(scan, bcast);
    expect(roots, root + 1, "bcast");
    expect(prefix, triangle(team.rank() + 1), "scan");
  }

  private static void transpose(Communicator team, int count) {
    int size = team.size();
    long[] sent = new long[size * count];
    long[] received = new long[sent.length];
    Arrays.setAll(sent, i -> (long) team.rank() * sent.length + i);
    team.allToAll(Data.of(sent), Data.of(received));
    for (int i = 0; i < received.length; i++) {
      long expected = (long) (i / count) * sent.length + (long) team.rank() * count + i % count;
      check(received[i] == expected, "allToAll is wrong at index %d", i);
    }
  }

  /** Many strided accumulates under one lock. */
  private static void accumulate(Communicator team, int count, int root, boolean isShared) {
    int rounds = 6;
    long[] memory = new long[2 * count];
    Datatype everyOther = Datatype.LONG.vector(count, 1, 2);
    Data mine = Data.of(multiples(team.rank() + 1, count));
    try (Window window = Window.of(team, Data.of(memory));
        Epoch _ = isShared ? window.lockShared(root) : window.lock(root)) {
      for (int round = 0; round < rounds; round++) {
        window.at(root, 0).as(everyOther).accumulate(mine, Op.SUM);
      }
    }
    long factor = team.rank() == root ? rounds * triangle(team.size()) : 0;
    for (int i = 0; i < memory.length; i++) {
      check(memory[i] == (i % 2 == 0 ? (i / 2 + 1) * factor : 0), "a sum is wrong at index %d", i);
    }
  }
}
