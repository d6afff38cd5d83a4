package dev.weft.mpi.foreign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.boot.Placement;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SeatingPlanTest {
  private static Seat seat(int program, String host, String network, int cores) {
    return new Seat(program, host, "kernel of " + host, network, BigInteger.valueOf(cores));
  }

  private static SeatingPlan plan(Seat... seats) throws IOException {
    List<Seat> received = new ArrayList<>();
    for (Seat seat : seats) {
      received.add(Seat.decode(seat.encode()));
    }
    return SeatingPlan.decode(SeatingPlan.of(7, received).encode());
  }

  @Test
  void eachHostIsCrowdedOrNotByItsOwnCores() throws IOException {
    SeatingPlan plan =
        plan(
            seat(0, "ant", "a", 0b01),
            seat(0, "bee", "b", 0b01),
            seat(0, "ant", "a", 0b10),
            seat(1, "bee", "b", 0b01));
    assertThat(plan.crowded().stream()).containsExactly(1, 3);
    assertThat(plan.hosts()).isEqualTo(new Placement(List.of(0, 1, 0, 1), List.of("ant", "bee")));
    assertThat(plan.hosts().ranksBeside(2, 4)).isEqualTo(2);
    assertThat(plan.programs()).containsExactly(3, 1);
  }

  @Test
  void onlyRanksWithOneNetworkKeepToLoopback() throws IOException {
    assertThat(plan(seat(0, "ant", "a", 3), seat(0, "ant", "a", 3)).hosts().spansHosts()).isFalse();
    assertThat(plan(seat(0, "ant", "a", 3), seat(0, "ant", "b", 3)).hosts().numbers())
        .containsExactly(0, 1);
  }
}
