package dev.weft.tests.life;

import static dev.weft.mpi.Communicator.ANY_SOURCE;
import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.Op;
import dev.weft.mpi.Request;
import dev.weft.mpi.SendMode;
import dev.weft.mpi.Session;
import dev.weft.tests.ranks.Type;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whole programs in the new API. The argument names one. */
final class SessionPrograms {
  private static final int LARGE = 1 << 20;

  private SessionPrograms() {}

  public static void main(String[] args) {
    try (Session session = Session.open()) {
      Communicator world = session.world();
      world.barrier();
      switch (args[0]) {
        case "heapAndNativeMemoryToItself" -> heapAndNativeMemoryToItself(session.self());
        case "aSecondSession" -> aSecondSession(world);
        case "bufferedSendThenClose" -> bufferedSendThenClose(world);
        case "closeWithRequestsUnderWay" -> closeWithRequestsUnderWay(session);
        default -> {
          if (world.rank() == 1) {
            misbehave(args[0], session);
          }
          world.recvInt(1, 0);
        }
      }
    }
  }

  private static void misbehave(String how, Session session) {
    switch (how) {
      case "throwInsideTheSession" -> throw new IllegalStateException("boom");
      case "throwBesideALiveThread" -> {
        Thread.ofPlatform().start(() -> Stream.generate(() -> how).forEach(LockSupport::park));
        throw new IllegalStateException("boom");
      }
      case "throwWithALargeBufferedSend" -> {
        session.world().send(Data.of(new byte[40 * LARGE]), 0, 1, SendMode.BUFFERED);
        throw new IllegalStateException("boom");
      }
      case "abort" -> session.abort(9, "out of yarn");
      case "tellPidAndWait" -> System.out.println(ProcessHandle.current().pid());
      case "flood" ->
          IntStream.range(0, 1001)
              .forEach(_ -> session.world().isend(Data.of(new int[1]), 0, 1, SendMode.SYNCHRONOUS));
      default -> throw new IllegalArgumentException(how);
    }
  }

  private static void heapAndNativeMemoryToItself(Communicator self) {
    byte[] values = Type.BYTE.random(1, LARGE);
    List<Data> kinds =
        List.of(
            Data.of(values.clone()),
            Data.of(ByteBuffer.allocateDirect(LARGE)),
            Data.of(Arena.ofShared().allocate(LARGE)));
    byte[] back = new byte[LARGE];
    for (int i = 1; i < kinds.size(); i++) {
      self.sendRecv(kinds.get(i - 1), 0, 0, kinds.get(i), 0, 0);
    }
    self.allReduce(kinds.getLast(), Data.of(back), Op.SUM);
    assertThat(back).isEqualTo(values);
  }

  private static void aSecondSession(Communicator first) {
    first.send(1, 0, 0);
    try (Session second = Session.open()) {
      assertThat(second.world().tryProbe(0, 0)).isEmpty();
    }
    assertThat(first.recvInt(0, 0)).isOne();
  }

  /** The receiver first waits until the sender, on its way out, has withdrawn another message. */
  private static void bufferedSendThenClose(Communicator world) {
    byte[] values = Type.BYTE.random(1, LARGE);
    if (world.rank() == 1) {
      world.send(Data.of(values), 0, 0, SendMode.BUFFERED);
      world.isend(Data.of(values), 0, 1, SendMode.SYNCHRONOUS);
      world.barrier();
    } else {
      world.barrier();
      while (world.tryProbe(1, 1).isPresent()) {
        Thread.onSpinWait();
      }
      byte[] room = new byte[LARGE];
      world.recv(Data.of(room), 1, 0);
      assertThat(room).isEqualTo(values);
    }
  }

  private static void closeWithRequestsUnderWay(Session session) {
    Communicator world = session.world();
    if (world.rank() == 0) {
      assertRefused(
          ErrorClass.PEER,
          "recvInt cannot finish, because rank 1 has closed its session",
          () -> world.recvInt(1, 0));
      return;
    }
    Request receive = world.irecv(Data.of(new int[1]), ANY_SOURCE, 0);
    Request send = world.isend(Data.of(new int[LARGE]), 0, 1);
    session.close();
    assertRefused(
        ErrorClass.SESSION,
        "await cannot finish, because the session was closed",
        () -> send.await());
    assertRefused(
        ErrorClass.SESSION,
        "await cannot finish, because the session was closed",
        () -> receive.await());
    assertRefused(
        ErrorClass.SESSION, "barrier comes after the session was closed", () -> world.barrier());
    assertThatThrownBy(Session::open)
        .isInstanceOf(MpiException.class)
        .hasMessageContaining("cannot join the job");
  }
}
