package dev.weft.cli.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PinningTest {
  private static final List<BitSet> CORES = sets("0 1 2 3 4 5");
  private static final List<BitSet> SOCKETS = sets("0-2 3-5");

  private static List<BitSet> sets(String lists) {
    return Stream.of(lists.split(" ")).map(Binding::parse).toList();
  }

  private static Pinning cores(int width) {
    return new Pinning(Binding.CORE, Binding.SOCKET, width);
  }

  @Test
  void socketsTakeRanksInTurn() {
    assertThat(cores(1).places(CORES, SOCKETS)).isEqualTo(sets("0 3 1 4 2 5"));
  }

  @Test
  void aWideRankStaysInsideOneSocket() {
    assertThat(cores(2).places(CORES, SOCKETS)).isEqualTo(sets("0-1 3-4"));
    assertThat(cores(2).places(CORES, List.of())).isEqualTo(sets("0-1 2-3 4-5"));
    assertThatThrownBy(() -> cores(4).places(CORES, SOCKETS)).hasMessageContaining("PE=4");
  }
}
