package dev.weft.tests.dynamic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.mpi.MpiException;
import dev.weft.mpi.Port;
import dev.weft.mpi.Program;
import dev.weft.mpi.Session;
import dev.weft.mpi.report.Inquiry;
import dev.weft.tests.ranks.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Many rounds leave no more behind than one does, here or in the launcher. For two ranks. */
record Rounds(Session session) {
  private static final int SPAWNS = Integer.getInteger("weft-test.spawns", 4);
  private static final int CONNECTIONS = 100;

  /** Children exit, and their links are freed, in their own time. */
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  @Scenario
  void ofSpawning() throws IOException, InterruptedException {
    assertNothingIsKept(
        SPAWNS,
        () -> {
          session.world().spawn(Roles.program("disconnect"), 0).disconnect();
          assertThatThrownBy(() -> session.world().spawn(Program.of("false").ranks(2), 1))
              .isInstanceOf(MpiException.class);
        });
  }

  @Scenario
  void ofConnecting() throws IOException, InterruptedException {
    assertNothingIsKept(CONNECTIONS, this::connectOnce);
  }

  private void connectOnce() {
    if (session.world().rank() == 0) {
      try (Port port = session.openPort()) {
        session.publish("round", port.name());
        session.world().barrier();
        session.self().accept(port, 0).disconnect();
        session.unpublish("round", port.name());
      }
    } else {
      session.world().barrier();
      session.self().connect(session.lookUp("round").orElseThrow(), 0).disconnect();
    }
  }

  private void assertNothingIsKept(int rounds, Runnable round)
      throws IOException, InterruptedException {
    ProcessHandle rank = ProcessHandle.current();
    ProcessHandle launcher = rank.parent().orElseThrow();
    // The JDK opens a few descriptors for good when it first needs them.
    connectOnce();
    // A rank opens the socket for weft inspect only after a while.
    Path directory = Path.of(System.getenv("WEFT_JOB_SOCKET")).resolveSibling("");
    while (!Files.exists(Inquiry.socket(directory, 1, session.world().rank()))) {
      Thread.sleep(20);
    }
    session.world().barrier();
    Holdings ofRank = Holdings.of(rank);
    Holdings ofLauncher = Holdings.of(launcher);
    assertThat(ofLauncher.threads()).isPositive();
    session.world().barrier();
    for (int i = 0; i < rounds; i++) {
      round.run();
    }
    assertReturnsTo(ofRank, rank);
    assertReturnsTo(ofLauncher, launcher);
  }

  private static void assertReturnsTo(Holdings before, ProcessHandle process)
      throws IOException, InterruptedException {
    long endNanos = System.nanoTime() + PATIENCE.toNanos();
    for (Holdings now = Holdings.of(process); !now.isWithin(before); now = Holdings.of(process)) {
      assertThat(System.nanoTime() - endNanos).as("%s, and at first %s", now, before).isNegative();
      Thread.sleep(20);
    }
  }
}
