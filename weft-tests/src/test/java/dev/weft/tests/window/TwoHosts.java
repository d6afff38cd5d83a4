package dev.weft.tests.window;

import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Datatype;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.Window;
import dev.weft.tests.ranks.Scenario;
import java.lang.foreign.ValueLayout;

/** For three ranks, of which the last is on a host of its own. */
record TwoHosts(Communicator world) {
  @Scenario
  void onlyTheRanksOfOneHostShareAWindow() {
    assertRefused(
        ErrorClass.WINDOW,
        "allocateShared needs ranks of one host, as splitByHost gives, but rank 0 and rank 2 are on two",
        () -> Window.allocateShared(world, Datatype.INT, 1));
    try (Communicator host = world.splitByHost();
        Window window = Window.allocateShared(host, Datatype.INT, 1)) {
      window.segment().set(ValueLayout.JAVA_INT, 0, 10 + world.rank());
      window.lastFence();
      assertThat(window.segment(0).get(ValueLayout.JAVA_INT, 0))
          .isEqualTo(world.rank() == 2 ? 12 : 10);
    }
  }
}
