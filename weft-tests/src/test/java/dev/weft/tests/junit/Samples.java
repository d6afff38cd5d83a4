package dev.weft.tests.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weft.junit.OnRanks;
import dev.weft.mpi.Communicator;
import dev.weft.mpi.Program;
import dev.weft.mpi.Session;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.TestInfo;

/** Tests that do not pass, for {@link FailuresTest} to run. */
class Samples {
  static final class OwnException extends RuntimeException {
    private static final long serialVersionUID = 1;

    @SuppressWarnings({"serial", "UnusedVariable"})
    private final Object baggage;

    OwnException(Object baggage) {
      super("on purpose");
      this.baggage = baggage;
    }
  }

  @OnRanks(3)
  void race(Communicator world) {
    switch (world.rank()) {
      case 0 -> {
        assertEquals(1, world.recvInt(Communicator.ANY_SOURCE, 0));
        world.recvInt(2, 0);
      }
      case 1 -> {
        world.send(1, 0, 0);
        world.send(2, 2, 0);
      }
      default -> world.send(world.recvInt(1, 0), 0, 0);
    }
  }

  @OnRanks(value = 2, seed = "1:u0.0,u1.0")
  void ownSeed(Communicator world) {
    world.send(1, 1 - world.rank(), 0);
    world.recvInt(1 - world.rank(), 0);
  }

  @OnRanks(2)
  void assumes(Communicator world) {
    assumeTrue(world.rank() == 0, "not here");
    world.barrier();
  }

  @OnRanks(2)
  void exits() {
    System.exit(0);
  }

  @OnRanks(2)
  @SuppressWarnings("UseCorrectAssertInTests")
  void asserts(Communicator world) {
    assert world.rank() == 0 : "a statement";
  }

  @OnRanks(1)
  void spawns(Communicator world) {
    world.spawn(Program.of("true"), 0);
  }

  @OnRanks(0)
  void noRanks() {}

  @OnRanks(value = 2, seed = "soon")
  void badSeed() {}

  @OnRanks(value = 2, seed = "1", processes = true)
  void seedOfProcesses() {}

  @OnRanks(2)
  void takesInfo(TestInfo info) {}

  static class WaitsAfterwards {
    @AfterEach
    void meet(Communicator world) {
      world.barrier();
    }

    @OnRanks(2)
    void fails(Communicator world) {
      assertEquals(0, world.rank());
      world.recvInt(1, 0);
    }
  }

  /** Rank 0 fails as soon as rank 1 has closed, and long before that has thrown. */
  @OnRanks(value = 2, processes = true)
  void realFailure() throws InterruptedException {
    int rank;
    try (Session session = Session.open()) {
      rank = session.world().rank();
      session.world().barrier();
      if (rank == 0) {
        session.world().recvInt(1, 0);
      }
    }
    Thread.sleep(200);
    assertEquals(0, rank);
  }

  @OnRanks(value = 1, processes = true)
  void realUncopyable() {
    throw new OwnException(new Object());
  }

  @OnRanks(value = 1, processes = true)
  void realAssumes() {
    assumeTrue(false, "not here");
  }

  @OnRanks(value = 2, processes = true)
  void realDeadlock(Communicator world) {
    world.recvInt(1 - world.rank(), 0);
  }

  @OnRanks(value = 2, processes = true)
  void realExit(Communicator world) {
    if (world.rank() == 1) {
      Runtime.getRuntime().halt(0);
    }
    world.barrier();
  }

  @OnRanks(value = 1, processes = true, seconds = 1)
  void realTimeout() throws InterruptedException {
    Thread.sleep(Duration.ofMinutes(3));
  }

  /** Prints the job's directory, the ranks' ids, and that of a child. */
  @OnRanks(value = 2, processes = true)
  void realLingers(Communicator world) throws Exception {
    long[] ranks = world.allGather(ProcessHandle.current().pid());
    if (world.rank() == 0) {
      long child = new ProcessBuilder("sleep", "180").start().pid();
      IO.println(
          Path.of(System.getenv("WEFT_JOB_SOCKET")).getParent()
              + " "
              + ranks[0]
              + " "
              + ranks[1]
              + " "
              + child);
    }
    Thread.sleep(Duration.ofMinutes(3));
  }
}
