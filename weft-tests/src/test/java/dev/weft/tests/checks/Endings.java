package dev.weft.tests.checks;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.weft.mpi.Attribute;
import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Op;
import dev.weft.mpi.Session;
import java.lang.reflect.InvocationTargetException;
import mpi.Intracomm;
import mpi.MPI;

/** Programs that need a job to themselves. The argument names one. */
final class Endings {
  private Endings() {}

  public static void main(String[] args) throws Throwable {
    try {
      Endings.class.getDeclaredMethod(args[0]).invoke(null);
    } catch (InvocationTargetException thrown) {
      throw thrown.getCause();
    }
  }

  static void twoRootsOnTheWorld() {
    MPI.Init(new String[0]);
    MPI.COMM_WORLD.bcast(new int[1], 1, MPI.INT, MPI.COMM_WORLD.getRank()); // a
    MPI.Finalize(); // b
  }

  static void twoRootsBeforeClose() {
    try (Session session = Session.open()) {
      session.world().bcast(1, session.world().rank()); // a
    }
  }

  /** The message's sender is not among those from which its receiver hears in a barrier. */
  static void theSameAtEveryRank() {
    MPI.Init(new String[0]);
    Intracomm world = MPI.COMM_WORLD;
    int rank = world.getRank();
    world.send(new int[1], 1, MPI.INT, (rank + 3) % 4, 5);
    world.iSend(new int[1], 1, MPI.INT, rank ^ 1, 0); // a
    world.recv(new float[1], 1, MPI.FLOAT, rank ^ 1, 0); // b
    MPI.Finalize(); // c
    System.out.println("finished");
  }

  static void theRootHasLeft() {
    try (Session session = Session.open()) {
      Communicator world = session.world();
      if (world.rank() == 0) {
        world.bcast(Data.of(new int[2]), 0); // a
      } else {
        assertThatThrownBy(() -> world.recvInt(0, 0)).hasMessageContaining("rank 0 has");
        world.bcast(Data.of(new int[1]), 0); // b
      }
    }
  }

  /** Each rank leaves after the one before it. No message passes between the two that disagree. */
  static void operatorsThatNeverMeet() {
    try (Session session = Session.open()) {
      Communicator world = session.world();
      world.barrier();
      if (world.rank() == 0) {
        world.reduce(Data.of(new int[1]), Op.SUM, 2); // a
        return;
      }
      assertThatThrownBy(() -> world.recvInt(world.rank() - 1, 0)).hasMessageContaining(" has ");
      if (world.rank() == 1) {
        world.reduce(Data.of(new int[1]), Op.MAX, 2); // b
      }
    }
  }

  /** Rank 1 waits for rank 0, which is on its way out. */
  static void anExceptionInFlight() {
    try (Session session = Session.open()) {
      if (session.world().rank() == 0) {
        session.world().irecv(Data.of(new int[1]), 1, 0); // a
        throw new IllegalStateException("the real cause");
      }
      assertThatThrownBy(() -> session.world().recvInt(0, 0)).hasMessageContaining("rank 0 has");
    }
  }

  static void aRootInAHotLoop() {
    MPI.Init(new String[0]);
    Intracomm world = MPI.COMM_WORLD;
    world.setErrhandler(MPI.ERRORS_RETURN);
    int[] values = new int[2];
    for (int i = 0; i < 20_000; i++) {
      world.bcast(values, 2, MPI.INT, 0); // a
      world.iSend(values, 0, MPI.INT, world.getRank(), 0); // b
      world.recv(values, 0, MPI.INT, world.getRank(), 0);
    }
    if (world.getRank() == 0) {
      world.bcast(values, 2, MPI.INT, 0); // c
      world.send(values, 0, MPI.INT, 1, 0);
    } else {
      world.recv(values, 0, MPI.INT, 0, 0);
      System.out.println(catchThrowable(() -> world.bcast(values, 1, MPI.INT, 0)).getMessage());
    }
    MPI.Finalize();
  }

  static void aWrongTagAndAClose() {
    try (Session session = Session.open()) {
      Communicator world = session.world();
      // A rank that has never been met cannot be known to have closed.
      world.barrier();
      if (world.rank() == 0) {
        world.send(1, 1, 7);
      } else {
        world.recvInt(0, 8); // a
      }
    }
  }

  /** Rank 0 closes while a message of the second round waits for it to finish the first. */
  static void aCollectiveThatIsLeftToItsFuture() throws InterruptedException {
    try (Session session = Session.open()) {
      Communicator world = session.world();
      world.barrier();
      Thread.sleep(world.rank() == 3 ? 1500 : 0);
      var _ = world.async().barrier().toFuture();
      Thread.sleep(500);
    }
  }

  static void manyCommunicatorsWithLargeAttributes() {
    try (Session session = Session.open()) {
      Attribute<byte[]> key = Attribute.create();
      for (int i = 0; i < 60; i++) {
        Communicator dropped = session.world().dup();
        dropped.setAttribute(key, new byte[4 << 20]);
        dropped.barrier();
      }
    }
  }
}
