package dev.weft.cli.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cli.place.HostName;
import dev.weft.cli.place.Layout;
import dev.weft.cli.program.Program;
import dev.weft.cli.site.Launch;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class RanksTest {
  private final Family family = new Family(List.of(HostName.HERE));

  @Test
  void aJobsRanksAreToldOfTheSameNeighboursWhileOthersComeAndGo() throws Exception {
    Ranks ranks = new Ranks(1, family, /* sites= */ null);
    Cohort cohort = add(32);
    FutureTask<Void> others =
        new FutureTask<>(
            () -> {
              for (int job = 0; job < 5_000; job++) {
                family.remove(add(1).number());
              }
              return null;
            });
    new Thread(others).start();
    do {
      assertThat(ranks.launches(cohort).stream().map(Launch::neighbours).distinct()).hasSize(1);
    } while (!others.isDone());
    others.get();
  }

  private Cohort add(int size) throws IOException {
    Program program = Program.of(size, List.of("true"));
    return family.add(
        List.of(new JobSpec.Part(program, Layout.ONLY_HERE.measured(Map.of()))), Optional.empty());
  }
}
