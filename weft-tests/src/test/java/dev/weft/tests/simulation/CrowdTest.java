package dev.weft.tests.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Data;
import dev.weft.mpi.Op;
import dev.weft.mpi.Session;
import dev.weft.sim.job.Scenario;
import dev.weft.sim.job.SimJob;
import dev.weft.sim.network.Network;
import dev.weft.sim.schedule.Seed;
import dev.weft.tests.ranks.Light;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On a crowded host, an allReduce of up to 512 doubles goes another way than a longer one. */
@Light
class CrowdTest {
  private static final Seed CROWDED = Seed.of(1).keeping(List.of());

  @ParameterizedTest(name = "rank {0} has {1} doubles, the rest {2}")
  @CsvSource({
    "3, 513, 512, 'is allReduce with SUM here, but a longer allReduce with SUM at rank 3'",
    "3, 512, 513, 'is a longer allReduce with SUM here, but allReduce with SUM at rank 3'",
    "0, 9000, 1, 'is a longer allReduce with SUM here, but allReduce with SUM at rank'",
    "7, 1, 2, 'expects 2 doubles from rank 7, but got 1 double'"
  })
  void countsThatDisagreeAreAnError(int odd, int oddCount, int count, String words)
      throws InterruptedException {
    Scenario scenario =
        new Conditions(8, Network.Sizes.USUAL, Map.of(), Set.of())
            .scenario(
                rank -> {
                  Session session = Session.open();
                  Data terms = Data.of(new double[rank == odd ? oddCount : count]);
                  session.world().allReduce(terms, Op.SUM);
                  session.close();
                });
    assertThat(
            SimJob.run(scenario, CROWDED, SimJob.Mode.QUIET, Duration.ofMinutes(1))
                .verdict()
                .words())
        .contains(words);
  }
}
