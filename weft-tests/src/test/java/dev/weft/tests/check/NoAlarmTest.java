package dev.weft.tests.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.sim.check.Finding;
import dev.weft.sim.check.Report;
import dev.weft.sim.schedule.Seed;
import dev.weft.tests.Command;
import dev.weft.tests.ranks.Light;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Correct programs pass, with no doubt about a replay. */
@Light
class NoAlarmTest {
  private static final int SCHEDULES = 20;

  private static void assertPasses(Subject subject) throws InterruptedException {
    Finding finding = subject.search(SCHEDULES);
    assertThat(Report.ofSearch(finding, Seed::toString))
        .as(subject.toString())
        .matches(
            "weft: no failure in "
                + SCHEDULES
                + " schedules .* That is no proof: others may fail.\n");
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        Sound.Polls.class,
        Sound.Sleeps.class,
        Sound.Futures.class,
        Sound.Fences.class,
        Sound.SharesAFile.class,
        Sound.StartsInAnInitialiser.class,
        Sound.ReadsInput.class,
        Sound.CountsInAStatic.class,
        Sound.ExitsAfterClosing.class
      })
  void aSoundProgramPasses(Class<?> main, @TempDir Path directory) throws InterruptedException {
    assertPasses(Subject.of(main, 3, directory.resolve("file").toString()).reading("42\n"));
  }

  @Test
  void theExamplesPass(@TempDir Path classes) throws Exception {
    Map<String, String> arguments =
        Map.of("Ring", "", "Pi", "1000", "Heat", "8 3", "Jacobi", "8 10", "WorkCounter", "30000");
    List<String> words = new ArrayList<>(List.of("-proc:none", "-d", classes.toString()));
    words.add(Command.HOME.resolve("examples/Farm.java").toString());
    arguments
        .keySet()
        .forEach(name -> words.add(Command.HOME.resolve("examples/" + name + ".java").toString()));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, words.toArray(String[]::new)))
        .isZero();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
      for (Map.Entry<String, String> example : arguments.entrySet()) {
        Subject subject =
            Subject.of(loader, example.getKey(), 4, example.getValue().split(" ", -1));
        assertPasses(subject.comparingOutput());
      }
      assertThat(
              Report.ofSearch(
                  Subject.of(loader, "Farm", 4, "30000").killing(1, 2, 3).search(SCHEDULES),
                  Seed::toString))
          .startsWith(
              "weft: rank 1 exited with status 9; the job goes on without it\nweft: no failure in ");
    }
  }
}
