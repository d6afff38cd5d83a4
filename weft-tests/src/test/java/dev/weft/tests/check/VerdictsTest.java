package dev.weft.tests.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.sim.check.Finding;
import dev.weft.sim.check.Report;
import dev.weft.sim.job.SimJob;
import dev.weft.sim.schedule.Seed;
import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.ranks.Job;
import dev.weft.tests.ranks.Light;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the check says of programs that end oddly, or that it cannot follow. */
@Light
class VerdictsTest {
  private static String report(String what, int status) throws InterruptedException {
    Finding finding = Subject.of(Odd.class, 2, what).search(3);
    String report = Report.ofSearch(finding, Seed::toString);
    assertThat(finding.status()).as(report).isEqualTo(status);
    return report;
  }

  @ParameterizedTest
  @ValueSource(strings = {"exit", "halt", "exit-reference", "halt-reference"})
  void anExitWithStatus0InTheMiddleIsAFailure(String how) throws InterruptedException {
    assertThat(report(how, 1)).contains("weft: rank 1 exited without closing its session");
  }

  @Test
  void aJobThatSurvivesDeathsFailsIfAllDie() throws InterruptedException {
    assertThat(Subject.of(AllDie.class, 2).killing(1).search(1).status()).isEqualTo(9);
  }

  static final class AllDie {
    static void main() {
      Racy.onWorld(_ -> System.exit(9));
    }
  }

  @ParameterizedTest
  @CsvSource({"thread, starts threads of its own", "clock, reads the time of day"})
  void whatNoSeedControlsIsNamedWithItsLine(String what, String words) throws InterruptedException {
    assertThat(report(what, 0))
        .containsPattern("a seed may not replay this program exactly: Odd.java:\\d+ " + words);
  }

  @ParameterizedTest
  @CsvSource({
    "spawn, spawns processes",
    "port, uses a port",
    "calling-thread, comes from a thread that the program has started"
  })
  void whatCannotBeSimulatedIsRefused(String what, String words) throws InterruptedException {
    assertThat(report(what, 2))
        .containsPattern("^weft: cannot check this program: .*Odd.java:\\d+ " + words);
  }

  @ParameterizedTest
  @ValueSource(strings = {"deadlock", "throw"})
  void theWordsAndTheStatusAreThoseOfALiveJob(String what) throws InterruptedException {
    var verdict = Subject.of(Odd.class, 2, what).search(1).failure().orElseThrow().verdict();
    Result live =
        Job.ofNewApi(2).with(Job.QUICK_START + " --strict").command(Odd.class, what).run();
    assertThat(live.expect(verdict.status()).stderr())
        .contains("weft: " + verdict.words().stripTrailing() + "\n");
    assertThat(verdict.words()).contains("Odd.java:");
  }

  @Test
  void aSeedHasOneTraceInThisJvmAndInAnother() throws InterruptedException {
    List<String> traces = Traces.ofSomeSeeds();
    assertThat(Traces.ofSomeSeeds()).isEqualTo(traces);
    assertThat(Set.copyOf(traces)).hasSizeGreaterThan(traces.size() / 2);
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    Result other =
        Command.of(
                java,
                Job.QUICK_START,
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Traces.class.getName())
            .run();
    assertThat(other.expect(0).lines()).isEqualTo(traces);
  }

  static final class Traces {
    static void main() throws InterruptedException {
      ofSomeSeeds().forEach(IO::println);
    }

    static List<String> ofSomeSeeds() throws InterruptedException {
      List<String> traces = new ArrayList<>();
      for (Class<?> main : List.of(Sound.Polls.class, Sound.Futures.class, Sound.Fences.class)) {
        var scenario = Subject.of(main, 3).scenario();
        for (int number = 1; number <= 4; number++) {
          traces.add(
              Long.toHexString(
                  SimJob.run(scenario, Seed.of(number), SimJob.Mode.QUIET, Duration.ofSeconds(100))
                      .trace()));
        }
      }
      return traces;
    }
  }
}
