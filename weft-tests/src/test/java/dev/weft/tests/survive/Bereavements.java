package dev.weft.tests.survive;

import static dev.weft.mpi.Communicator.ANY_SOURCE;
import static dev.weft.mpi.Communicator.ANY_TAG;
import static dev.weft.mpi.ErrorClass.PEER_DIED;
import static dev.weft.mpi.ErrorClass.REVOKED;
import static dev.weft.tests.ranks.Refusals.assertRefused;
import static dev.weft.tests.survive.Fate.assertFails;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.Epoch;
import dev.weft.mpi.Group;
import dev.weft.mpi.Intercommunicator;
import dev.weft.mpi.Op;
import dev.weft.mpi.ParallelFile;
import dev.weft.mpi.Request;
import dev.weft.mpi.SendMode;
import dev.weft.mpi.Session;
import dev.weft.mpi.Window;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Stages in which a job of {@link #RANKS} loses one rank after another, and shrinks in between. The
 * argument is a directory.
 */
record Bereavements(Communicator comm, Path directory) {
  static final int RANKS = 7;
  static final int SURVIVORS = 3;

  public static void main(String[] args) {
    List<Consumer<Bereavements>> stages =
        List.of(
            Bereavements::revocation,
            Bereavements::wildcards,
            Bereavements::collectives,
            Bereavements::windowsAndFiles,
            Bereavements::intercommunicators);
    try (Session session = Session.open()) {
      Communicator comm = session.world().dup();
      for (Consumer<Bereavements> stage : stages) {
        stage.accept(new Bereavements(comm, Path.of(args[0])));
        comm = comm.shrink();
      }
      System.out.println(Fate.ranksIn(session.world().group(), comm.group()));
    }
  }

  /** Once all have come this far, kills a rank. Returns the time of that, by the clock of all. */
  private long kill(int victim) {
    long now = comm.bcast(System.currentTimeMillis(), victim);
    assertThat(comm.agree(true)).isTrue();
    if (comm.rank() == victim) {
      Fate.die();
    }
    return now;
  }

  /** Nobody dies. */
  private void revocation() {
    Communicator other = comm.dup();
    int next = (comm.rank() + 1) % comm.size();
    List<Request> pending =
        new ArrayList<>(
            List.of(
                comm.irecv(Data.of(new int[1]), next, 1),
                comm.irecv(Data.of(new int[1]), ANY_SOURCE, 2),
                comm.isend(Data.of(new int[1 << 18]), next, 3),
                comm.isend(Data.of(new int[1]), next, 4, SendMode.SYNCHRONOUS)));
    if (comm.rank() != 3) {
      pending.add(comm.async().barrier());
    }
    assertThat(comm.isRevoked()).isFalse();
    other.barrier();
    if (comm.rank() == 3) {
      comm.revoke();
    }
    assertRefused(
        REVOKED,
        "probe cannot finish, because rank 3 has revoked 'dup of world'",
        () -> comm.probe(ANY_SOURCE, 5));
    pending.forEach(request -> assertFails(REVOKED, request::await));
    assertThat(comm.isRevoked()).isTrue();
    assertFails(REVOKED, () -> comm.send(1, next, 0));
    assertFails(REVOKED, () -> comm.tryProbe(next, ANY_TAG));
    assertFails(REVOKED, comm::barrier);
    assertFails(REVOKED, comm::dup);

    assertThat(comm.failed().size()).isZero();
    assertThat(comm.agree(~(1 << comm.rank()))).isEqualTo(-1 << comm.size());
    assertThat(other.isRevoked()).isFalse();
    assertThat(other.allReduce(1, Op.SUM)).isEqualTo(RANKS);
  }

  private void wildcards() {
    int victim = 5;
    Request waiting = comm.irecv(Data.of(new int[1]), ANY_SOURCE, 1);
    Request unrelated = comm.irecv(Data.of(new int[1]), comm.rank(), 2);
    if (comm.rank() == victim) {
      comm.send(42, 0, 3);
    }
    long killed = kill(victim);
    assertThat(assertFails(PEER_DIED, () -> comm.recvInt(ANY_SOURCE, 0)))
        .endsWith("cannot finish, because rank 5 has died");
    assertThat(System.currentTimeMillis() - killed).as("milliseconds").isLessThan(1000);

    assertFails(PEER_DIED, () -> Request.awaitAny(unrelated, waiting));
    assertFails(PEER_DIED, () -> comm.probe(ANY_SOURCE, 0));
    assertFails(PEER_DIED, () -> comm.tryProbe(ANY_SOURCE, 0));
    assertFails(PEER_DIED, () -> comm.tryProbe(victim, 0));
    assertFails(PEER_DIED, () -> comm.send(1, victim, 0));
    assertFails(PEER_DIED, () -> comm.recvInt(victim, 0));
    assertFails(PEER_DIED, () -> comm.agree(true));
    if (comm.rank() == 0) {
      assertThat(comm.recvInt(ANY_SOURCE, 3)).as("what had arrived").isEqualTo(42);
    }
    comm.send(1, comm.rank(), 2);
    unrelated.await();

    // One rank that has not acknowledged fails the agreement at all.
    if (comm.rank() != 2) {
      assertThat(Fate.ranksIn(comm.group(), comm.acknowledgeFailed())).containsExactly(victim);
    }
    assertFails(PEER_DIED, () -> comm.agree(true));
    assertThat(comm.acknowledgeFailed()).isEqualTo(comm.failed());
    assertThat(comm.agree(comm.rank() != 1)).isFalse();
    if (comm.rank() == 0) {
      assertThat(IntStream.range(2, comm.size()).map(_ -> comm.recvInt(ANY_SOURCE, 0)).toArray())
          .containsExactlyInAnyOrder(1, 2, 3, 4, 6);
    } else {
      comm.send(comm.rank(), 0, 0);
    }
  }

  /** Rank 0 dies, and nobody revokes. */
  private void collectives() {
    Communicator half = comm.split(comm.rank() % 2);
    Group odd = comm.group().include(1, 3, 5);
    kill(0);
    assertFails(PEER_DIED, () -> comm.bcast(1, 0));
    assertFails(PEER_DIED, comm::barrier);
    assertFails(PEER_DIED, () -> comm.async().allReduce(Data.of(new int[1 << 18]), Op.SUM).await());
    assertFails(PEER_DIED, () -> comm.split(0));
    assertFails(PEER_DIED, () -> Window.allocate(comm, Datatype.INT, 1));
    assertFails(PEER_DIED, () -> comm.subset(comm.group(), 7));
    if (comm.rank() % 2 == 0) {
      assertFails(PEER_DIED, half::barrier);
    } else {
      assertThat(half.allReduce(1, Op.SUM)).isEqualTo(3);
      assertThat(comm.subset(odd, 7).orElseThrow().allReduce(1, Op.SUM)).isEqualTo(3);
    }
  }

  private void windowsAndFiles() {
    Path path = directory.resolve("scratch");
    long[] count = {0};
    try (Window window = Window.of(comm, Data.of(count));
        ParallelFile file = ParallelFile.open(comm, path, CREATE, WRITE, DELETE_ON_CLOSE)) {
      Epoch _ = comm.rank() == 0 ? window.lock(2) : null;
      kill(0);
      assertFails(PEER_DIED, () -> window.lock(2));
      assertFails(PEER_DIED, () -> window.lock(0));
      assertFails(PEER_DIED, () -> window.start(comm.group().include(1)));
      assertFails(PEER_DIED, () -> file.writeAtAll(comm.rank(), Data.of(new byte[1])));
      file.writeAt(comm.rank(), Data.of(new byte[1]));
      try (Epoch _ = window.lockShared(1)) {
        window.at(1, 0).fetchAndOp(1L, Op.SUM);
      }
    }
    assertThat(count[0]).isEqualTo(comm.rank() == 1 ? comm.size() - 1 : 0);
    assertThat(path).doesNotExist();
  }

  private void intercommunicators() {
    int side = comm.rank() / 2;
    Communicator half = comm.split(side);
    Intercommunicator inter = half.bridge(0, comm, 2 - 2 * side, 0);
    kill(3);
    assertFails(PEER_DIED, () -> half.bridge(0, comm, 2 - 2 * side, 1));
    assertFails(PEER_DIED, () -> inter.recvInt(ANY_SOURCE, 0));
    assertThat(inter.acknowledgeFailed()).isEqualTo(comm.group().include(3));
    assertThat(inter.agree(side == 0)).isFalse();
    Intercommunicator rest = inter.shrink();
    assertThat(rest.size()).isEqualTo(2 - side);
    assertThat(rest.allReduce(1, Op.SUM)).isEqualTo(rest.remoteSize()).isEqualTo(1 + side);
  }
}
