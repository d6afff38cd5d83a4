package dev.weft.tests.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.Epoch;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.Group;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.Op;
import dev.weft.mpi.RemoteData;
import dev.weft.mpi.Session;
import dev.weft.mpi.Window;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Rank 1 goes away with a window open and rank 0's lock held. For three ranks. */
final class Leaver {
  private Leaver() {}

  public static void main(String[] args) {
    try (Session session = Session.open()) {
      Communicator world = session.world();
      Communicator stayers = world.split(world.rank() % 2);
      Window window = Window.allocate(world, Datatype.LONG, 10_000);
      if (world.rank() == 1) {
        Epoch _ = window.lock(0);
        world.barrier();
        if (args[0].equals("halt")) {
          Runtime.getRuntime().halt(7);
        }
        return;
      }
      Epoch onLeaver = window.lockShared(1);
      world.barrier();
      assertFails(() -> window.lockShared(0), "cannot lock rank 0, because rank 1 has gone");
      RemoteData there = window.at(1, 0);
      assertFails(() -> there.fetchAndOp(1L, Op.SUM), "rank 1");
      assertFails(() -> there.iget(Data.of(new long[10_000])).await(), "rank 1");
      there.put(Data.of(new long[1]));
      assertFails(onLeaver::close, "rank 1");
      assertFails(window::lockAll, "rank 1");
      Group leaver = world.group().include(1);
      assertFails(() -> window.start(leaver), "rank 1");
      assertFails(window.post(leaver)::close, "rank 1");
      try (Epoch _ = window.lock(2)) {
        window.at(2, world.rank()).put(Data.of(new long[] {5}));
        assertThat(window.at(2, world.rank()).fetchAndOp(0L, Op.SUM)).isEqualTo(5);
      }
      stayers.barrier();
      assertThatThrownBy(window::close).isInstanceOf(MpiException.class);
      System.out.println("refused");
    }
  }

  private static void assertFails(ThrowingCallable call, String text) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            MpiException.class, it -> assertThat(it.errorClass()).isEqualTo(ErrorClass.PEER))
        .hasMessageContaining(text);
  }
}
