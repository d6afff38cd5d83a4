package dev.weft.tests.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.Epoch;
import dev.weft.mpi.Op;
import dev.weft.mpi.Request;
import dev.weft.mpi.SendMode;
import dev.weft.mpi.Window;
import dev.weft.tests.ranks.Scenario;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Every rank adds into every rank's columns, thousands of times under one lock. */
record Sums(Communicator world) {
  private static final int SIDE = 8;
  private static final int ROUNDS = 4_000;

  @Scenario
  void underASharedLock() {
    long[] matrix = new long[SIDE * SIDE];
    try (Window window = Window.of(world, Data.of(matrix));
        Epoch _ = window.lockAll()) {
      for (int round = 0; round < ROUNDS; round++) {
        for (int target = 0; target < world.size(); target++) {
          add(window, target, round);
        }
      }
    }
    check(matrix);
  }

  @Scenario
  void underAnExclusiveLock() {
    long[] matrix = new long[SIDE * SIDE];
    try (Window window = Window.of(world, Data.of(matrix))) {
      for (int target = 0; target < world.size(); target++) {
        try (Epoch _ = window.lock(target)) {
          for (int round = 0; round < ROUNDS; round++) {
            add(window, target, round);
          }
        }
      }
    }
    check(matrix);
  }

  private void add(Window window, int target, int round) {
    long[] column = new long[SIDE];
    Arrays.setAll(column, row -> term(world.rank(), round, row));
    window
        .at(target, round % SIDE)
        .as(Datatype.LONG.vector(SIDE, 1, SIDE))
        .accumulate(Data.of(column), Op.SUM);
  }

  private void check(long[] matrix) {
    long[] expected = new long[SIDE * SIDE];
    for (int rank = 0; rank < world.size(); rank++) {
      for (int round = 0; round < ROUNDS; round++) {
        for (int row = 0; row < SIDE; row++) {
          expected[row * SIDE + round % SIDE] += term(rank, round, row);
        }
      }
    }
    assertThat(matrix).isEqualTo(expected);
  }

  private static long term(int rank, int round, int row) {
    return (rank + 1L) * (round + 3) * (row + 7);
  }

  /** More sends than a receiver hears of unasked lie between the origin and its target. */
  @Scenario
  void anAccessIsNotStuckBehindUnmatchedSends() {
    int sends = 3000;
    Data none = Data.of(new int[0]);
    try (Window window = Window.allocate(world, Datatype.INT, 1)) {
      // Rank 0 waits for rank 2 alone, and so has no reason to hear more from rank 1.
      if (world.rank() == 1) {
        List<Request> requests =
            IntStream.range(0, sends)
                .mapToObj(_ -> world.isend(none, 0, 0, SendMode.SYNCHRONOUS))
                .toList();
        try (Epoch _ = window.lock(0)) {
          window.at(0, 0).put(Data.of(new int[] {5}));
        }
        world.send(0, 2, 0);
        requests.forEach(Request::await);
      } else if (world.rank() == 2) {
        world.send(world.recvInt(1, 0), 0, 0);
      } else {
        world.recvInt(2, 0);
        assertThat(window.segment().get(ValueLayout.JAVA_INT, 0)).isEqualTo(5);
        IntStream.range(0, sends).forEach(_ -> world.recv(none, 1, 0));
      }
    }
  }
}
