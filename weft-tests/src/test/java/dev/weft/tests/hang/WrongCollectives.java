package dev.weft.tests.hang;

import mpi.File;
import mpi.Group;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Win;

/** Programs in the dialect whose collectives, windows or files can never go on. */
record WrongCollectives(Intracomm world, int rank) {
  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} allReduce #2 with SUM on world, still missing rank 1
      rank 1 {b} recv from rank 0, tag 0, on world
      Likely cause: rank 1 has skipped allReduce #2 with SUM on world, or comes to it only after recv at {b}.
      """)
  void collectiveInABranch() {
    world.barrier();
    if (rank == 0) {
      world.allReduce(new int[1], 1, MPI.INT, MPI.SUM); // a
      world.send(new int[1], 1, MPI.INT, 1, 0);
    } else {
      world.recv(new int[1], 1, MPI.INT, 0, 0); // b
    }
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} bcast #1 with root 1 on world, waiting for rank 1
      rank 1 {a} bcast #1 with root 0 on world, waiting for rank 0
      Likely cause: the ranks disagree: rank 0 is in bcast #1 with root 1 on world at {a}, but rank 1 is in bcast #1 with root 0 on world at {a}.
      """)
  void eachNamesTheOtherAsRoot() {
    world.bcast(new int[1], 1, MPI.INT, 1 - rank); // a
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} reduce #1 with MAX and root 0 on world, waiting for rank 1
      rank 1 {b} bcast #1 with root 0 on world, waiting for rank 0
      Likely cause: the ranks disagree: rank 0 is in reduce #1 with MAX and root 0 on world at {a}, but rank 1 is in bcast #1 with root 0 on world at {b}.
      """)
  void reduceAgainstBcast() {
    if (rank == 0) {
      world.reduce(new int[1], 1, MPI.INT, MPI.MAX, 0); // a
    } else {
      world.bcast(new int[1], 1, MPI.INT, 0); // b
    }
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} barrier #2 on world, still missing rank 1
      rank 1 {b} barrier #1 on 'dup of world', still missing rank 0
      Likely cause: the ranks call their collectives in different orders: rank 0 is in barrier #2 on world at {a}, but rank 1 is in barrier #1 on 'dup of world' at {b}.
      """)
  void communicatorsInAnotherOrder() {
    Intracomm other = world.dup();
    if (rank == 0) {
      world.barrier(); // a
    }
    other.barrier(); // b
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} barrier #1 on world, still missing rank 1
      rank 1 {b} waitFor: non-blocking barrier on world, waiting for rank 0
      Likely cause: rank 0 is in barrier #1 on world at {a}, but rank 1 has started a non-blocking one. The two forms do not match each other.
      """)
  void blockingAgainstNonBlocking() {
    if (rank == 0) {
      world.barrier(); // a
    } else {
      world.iBarrier().waitFor(); // b
    }
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {b} Finalize, still missing rank 1
      rank 1 {a} waitFor: non-blocking bcast with root 0 on world, waiting for rank 0
      Likely cause: rank 0 is already in Finalize, and skipped what rank 1 waits for in waitFor at {a}.
      """)
  void rootSkipsANonBlockingBcast() {
    if (rank == 1) {
      world.iBcast(MPI.newIntBuffer(1), 1, MPI.INT, 0).waitFor(); // a
    }
    MPI.Finalize(); // b
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} gather #1 with root 0 on 'dup of world', still missing rank 1
      rank 1 {b} Finalize, still missing rank 0
      Likely cause: rank 1 is already in Finalize, and skipped what rank 0 waits for in gather at {a}.
      """)
  void onlyTheRootGathers() {
    Intracomm other = world.dup();
    if (rank == 0) {
      other.gather(new int[2], 1, MPI.INT, 0); // a
    }
    MPI.Finalize(); // b
  }

  @Says(
      ranks = 4,
      value =
          """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} barrier #2 on world, still missing ranks 1-3
      rank 1 {b} recv from rank 0, tag 0, on world
      ranks 2-3 {c} sleeping
      Likely cause: rank 1 has skipped barrier #2 on world, or comes to it only after recv at {b}.
      """)
  void barrierBesideRanksThatCompute() throws InterruptedException {
    world.barrier();
    if (rank == 0) {
      world.barrier(); // a
    } else if (rank == 1) {
      world.recv(new int[1], 1, MPI.INT, 0, 0); // b
    } else {
      Thread.sleep(600_000); // c
    }
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} recv from rank 1 (0 there), tag 0, on 'intercommunicator of self'
      rank 1 {a} recv from any rank, tag 0, on 'intercommunicator of self'
      Likely cause: each receives before it sends: rank 0 waits for rank 1, which waits for rank 0.
      """)
  void acrossAnIntercommunicator() {
    Intercomm inter = world.createIntercomm(MPI.COMM_SELF, 0, 1 - rank, 7);
    inter.recv(new int[1], 1, MPI.INT, rank == 0 ? 0 : MPI.ANY_SOURCE, 0); // a
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} fence on 'window of world', still missing rank 1
      rank 1 {b} recv from rank 0, tag 0, on world
      Likely cause: rank 1 has skipped fence on 'window of world', or comes to it only after recv at {b}.
      """)
  void missingFence() {
    Win window = window();
    if (rank == 0) {
      window.fence(0); // a
    } else {
      world.recv(new int[1], 1, MPI.INT, 0, 0); // b
    }
  }

  @Says(
      ranks = 3,
      value =
          """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} recv from rank 1, tag 0, on world
      rank 1 {b} lock on 'window of world', waiting for the lock on rank 2, held by rank 0
      rank 2 {c} sleeping
      Likely cause: rank 0 holds the exclusive lock on rank 2, and has gone on to recv at {a} without unlocking.
      """)
  void lockHeldAtARankThatComputes() throws InterruptedException {
    Win window = window();
    if (rank == 0) {
      window.lock(MPI.LOCK_EXCLUSIVE, 2, 0);
    }
    world.barrier();
    if (rank == 0) {
      world.recv(new int[1], 1, MPI.INT, 1, 0); // a
    } else if (rank == 1) {
      window.lock(MPI.LOCK_SHARED, 2, 0); // b
    } else {
      Thread.sleep(600_000); // c
    }
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} lock on 'window of world', waiting for the lock on rank 1, held by rank 1
      rank 1 {a} lock on 'window of world', waiting for the lock on rank 0, held by rank 0
      Likely cause: rank 1 holds the exclusive lock on rank 1, and has gone on to lock at {a} without unlocking.
      """)
  void locksInOppositeOrders() {
    Win window = window();
    window.lock(MPI.LOCK_EXCLUSIVE, rank, 0);
    world.barrier();
    window.lock(MPI.LOCK_EXCLUSIVE, 1 - rank, 0); // a
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} start on 'window of world', waiting for rank 1
      rank 1 {a} start on 'window of world', waiting for rank 0
      Likely cause: rank 1 has not called post for rank 0, and is in start at {a}.
      """)
  void startBeforePost() {
    Win window = window();
    Group other = world.getGroup().incl(new int[] {1 - rank});
    window.start(other, 0); // a
    window.post(other, 0);
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} waitFor on 'window of world', waiting for rank 1
      rank 1 {a} waitFor on 'window of world', waiting for rank 0
      Likely cause: rank 1 has not called complete for rank 0, and is in waitFor at {a}.
      """)
  void missingComplete() {
    Win window = window();
    Group other = world.getGroup().incl(new int[] {1 - rank});
    window.post(other, 0);
    window.start(other, 0);
    window.waitFor(); // a
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} writeAll on 'file of world', still missing rank 1
      rank 1 {b} Finalize, still missing rank 0
      Likely cause: rank 1 is already in Finalize, and skipped what rank 0 waits for in writeAll at {a}.
      """)
  void collectiveWriteByOneRank() {
    File file = new File(world, "data", MPI.MODE_CREATE | MPI.MODE_WRONLY);
    if (rank == 0) {
      file.writeAll(new int[4], 4, MPI.INT); // a
    }
    MPI.Finalize(); // b
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} the non-blocking call on 'file of world', still missing rank 1
      rank 1 {b} recv from rank 0, tag 0, on world
      Likely cause: rank 1 has skipped the non-blocking call on 'file of world', or comes to it only after recv at {b}.
      """)
  void nonBlockingCollectiveWriteByOneRank() {
    File file = new File(world, "data", MPI.MODE_CREATE | MPI.MODE_WRONLY);
    if (rank == 0) {
      file.iWriteAll(MPI.newIntBuffer(4), 4, MPI.INT).waitFor(); // a
    } else {
      world.recv(new int[1], 1, MPI.INT, 0, 0); // b
    }
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {b} Finalize, still missing rank 1
      rank 1 {a} recv from rank 0, tag 0, on world
      Likely cause: rank 0 has called bcast with root 0, and rank 1 must call that too: recv at {a} cannot take its message.
      """)
  void aReceiveForABcast() {
    if (rank == 0) {
      world.bcast(new int[1], 1, MPI.INT, 0);
    } else {
      world.recv(new int[1], 1, MPI.INT, 0, 0); // a
    }
    MPI.Finalize(); // b
  }

  @Says(
      """
      deadlock: ranks 0-1 can never continue
      rank 0 {a} waitFor: non-blocking bcast with root 1 on world, waiting for rank 1
      rank 1 {a} waitFor: non-blocking bcast with root 0 on world, waiting for rank 0
      Likely cause: the ranks disagree: rank 0 has started bcast with root 1, but rank 1 bcast with root 0.
      """)
  void nonBlockingBcastsWithTwoRoots() {
    world.iBcast(MPI.newIntBuffer(1), 1, MPI.INT, 1 - rank).waitFor(); // a
  }

  private Win window() {
    return new Win(MPI.newIntBuffer(1), 1, 1, MPI.INFO_NULL, world);
  }
}
