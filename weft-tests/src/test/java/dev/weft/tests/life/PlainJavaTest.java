package dev.weft.tests.life;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.ranks.Job;
import dev.weft.tests.ranks.TwoAtATime;
import java.io.File;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Without the launcher, and without native access, a program is a job of one rank. */
@TwoAtATime
class PlainJavaTest {
  @ParameterizedTest
  @ValueSource(strings = {"heapAndNativeMemoryToItself", "aSecondSession"})
  void theNewApiRunsWithoutAWarning(String program) {
    assertThat(java(SessionPrograms.class, program).expect(0).stderr()).isEmpty();
  }

  @Test
  void theDialectRunsWithoutAWarning() {
    assertThat(java(DialectPrograms.class, "directBuffersToItself").expect(0).stderr()).isEmpty();
  }

  @Test
  void abortGivesItsStatus() {
    assertThat(java(DialectPrograms.class, "abort").expect(42).stderr())
        .isEqualTo("weft: rank 0 called abort(42)\n");
  }

  private static Result java(Class<?> main, String program) {
    String library = Command.weft("classpath").run().expect(0).stdout().strip();
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    return Command.of(
            java, "-cp", library + File.pathSeparator + Job.CLASS_PATH, main.getName(), program)
        .run();
  }
}
