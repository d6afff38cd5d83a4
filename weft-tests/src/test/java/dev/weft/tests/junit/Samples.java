package dev.weft.tests.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weft.junit.OnRanks;
import dev.weft.mpi.Communicator;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.Program;
import dev.weft.mpi.Session;
import java.io.ObjectInputFilter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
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

  /** Rank 0 withdraws, rank 1 fails over that, and only then rank 2 fails by itself. */
  @OnRanks(3)
  void hidesNothing(Communicator world) throws InterruptedException {
    assumeTrue(world.rank() != 0, "not here");
    if (world.rank() == 1) {
      world.recvInt(0, 0);
    }
    assertThrows(MpiException.class, () -> world.recvInt(1, 0));
    Thread.sleep(600);
    assertEquals(0, world.rank());
  }

  @OnRanks(value = 3, processes = true)
  void realHidesNothing(Communicator world) throws InterruptedException {
    hidesNothing(world);
  }

  @OnRanks(2)
  void assumesBesideAWildcard(Communicator world) {
    assumeTrue(world.rank() == 0, "not here");
    world.recvInt(Communicator.ANY_SOURCE, 0);
  }

  @OnRanks(value = 2, processes = true, seconds = 600)
  void realAssumesBesideAWildcard(Communicator world) {
    assumesBesideAWildcard(world);
  }

  @OnRanks(value = 2, processes = true, seconds = 600)
  void realAssumesBeforeItsSession() {
    assumeTrue(System.getenv("WEFT_JOB_RANK").equals("0"), "not here");
    Session.open().close();
  }

  @OnRanks(value = 1, seconds = 1)
  void endless() throws InterruptedException {
    // Real time, which lets the thread end soon after the test.
    new CountDownLatch(1).await(2, TimeUnit.SECONDS);
  }

  /** Leaves a child behind, and its id in a file. */
  @OnRanks(value = 1, processes = true)
  void realOrphans() throws Exception {
    long child = new ProcessBuilder("sleep", "180").start().pid();
    Files.writeString(Path.of(System.getProperty("orphan")), Long.toString(child));
    Runtime.getRuntime().halt(3);
  }

  /** Prints what it has of the properties that a JVM reads at its start. */
  @OnRanks(value = 1, processes = true)
  void realProperties() {
    IO.println(Locale.getDefault().getLanguage());
    IO.println(System.getProperty("java.io.tmpdir"));
    IO.println(ObjectInputFilter.Config.getSerialFilter());
    IO.println(System.getProperty("odd"));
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

  @OnRanks(value = 1, processes = true, seconds = 3)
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
