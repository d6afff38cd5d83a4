package dev.weft.tests.hang;

import static dev.weft.tests.hang.Programs.pause;
import static dev.weft.tests.hang.SlowSessions.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;
import mpi.Win;

/**
 * Correct programs of three ranks, in which two wait for each other or seem to, while the third is
 * late.
 */
record SlowDialect(Intracomm world, int rank) {
  @Slow
  void aWildcardThatTheLateRankServes() {
    if (rank == 0) {
      receive(MPI.ANY_SOURCE);
      send(1);
    } else if (rank == 1) {
      receive(0);
    } else {
      pause(MILLIS);
      send(0);
    }
  }

  @Slow
  void waitAnyThatTheLateRankServes() {
    if (rank == 0) {
      Request[] both = {expect(1), expect(2)};
      Request.waitAny(both);
      send(1);
      Request.waitAny(both);
    } else if (rank == 1) {
      receive(0);
      send(0);
    } else {
      pause(MILLIS);
      send(0);
    }
  }

  /** Rank 1 gets its data through rank 0, whose thread is waiting for rank 1. */
  @Slow
  void aRequestThatGoesOnBehindAWait() {
    if (rank == 2) {
      pause(MILLIS);
    }
    Request sum = world.iAllReduce(MPI.newIntBuffer(1), 1, MPI.INT, MPI.SUM);
    if (rank == 0) {
      receive(1);
    }
    sum.waitFor();
    if (rank == 1) {
      send(0);
    }
  }

  /** The target waits for the rank that waits for its lock, which the late rank holds. */
  @Slow
  void aLockThatTheLateRankHolds() {
    Win window = new Win(MPI.newIntBuffer(1), 1, 1, MPI.INFO_NULL, world);
    if (rank == 2) {
      window.lock(MPI.LOCK_EXCLUSIVE, 0, 0);
    }
    world.barrier();
    if (rank == 0) {
      receive(1);
    } else if (rank == 1) {
      window.lock(MPI.LOCK_EXCLUSIVE, 0, 0);
      window.unlock(0);
      send(0);
    } else {
      pause(MILLIS);
      window.unlock(0);
    }
    window.free();
  }

  /** The program asked for one thread, and has shown that it uses more. */
  @Slow
  void aSecondThreadThatHasCalledBefore() {
    if (rank == 1) {
      Thread.ofPlatform()
          .start(
              () -> {
                send(2);
                pause(MILLIS);
                send(0);
              });
      receive(0);
    } else {
      receive(1);
    }
    if (rank == 0) {
      send(1);
    }
  }

  /** The stopped rank has said that it waits, and its message is on its way. */
  @Slow
  void aStoppedRank() throws IOException {
    if (rank == 0) {
      String script = "sleep 0.8; kill -STOP $0; sleep 3; kill -CONT $0";
      new ProcessBuilder("sh", "-c", script, "" + ProcessHandle.current().pid()).start();
      receive(1);
      send(1);
    } else if (rank == 1) {
      pause(1200);
      send(0);
      receive(0);
    }
  }

  @Slow(flags = "-XX:+UseSerialGC")
  void longCollections() {
    if (rank == 0) {
      List<int[]> live = Stream.generate(() -> new int[2]).limit(3_000_000).toList();
      for (long start = System.nanoTime(); System.nanoTime() - start < MILLIS * 1_000_000; ) {
        System.gc();
      }
      assertThat(live).isNotEmpty();
    }
  }

  /** Frames keep moving while every thread waits. */
  @Slow(flags = "--shm-slots 2 --shm-size 1K --tcp-buffer 1K")
  void aLongTransfer() {
    byte[] data = new byte[100_000_000];
    if (rank == 0) {
      world.send(data, data.length, MPI.BYTE, 1, 0);
    } else if (rank == 1) {
      world.recv(data, data.length, MPI.BYTE, 0, 0);
    }
  }

  private Request expect(int source) {
    return world.iRecv(MPI.newIntBuffer(1), 1, MPI.INT, source, 0);
  }

  private void receive(int source) {
    world.recv(new int[1], 1, MPI.INT, source, 0);
  }

  private void send(int destination) {
    world.send(new int[1], 1, MPI.INT, destination, 0);
  }
}
