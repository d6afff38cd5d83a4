package dev.weft.tests.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Command;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.Job;
import dev.weft.tests.ranks.Light;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** What JUnit reports of the {@link Samples}. */
@Light
class FailuresTest {
  private static final String SEED = "weft-junit.seed";

  private static TestExecutionResult run(Class<?> type, String name) {
    Method method =
        Stream.of(type.getDeclaredMethods())
            .filter(it -> it.getName().equals(name))
            .findFirst()
            .orElseThrow();
    List<TestExecutionResult> results = new ArrayList<>();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectMethod(type, method))
                .build(),
            new TestExecutionListener() {
              @Override
              public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                if (test.isTest()) {
                  results.add(result);
                }
              }
            });
    assertThat(results).hasSize(1);
    return results.getFirst();
  }

  private static Throwable failure(String name) {
    TestExecutionResult result = run(Samples.class, name);
    assertThat(result.getStatus())
        .as(result.toString())
        .isEqualTo(TestExecutionResult.Status.FAILED);
    return result.getThrowable().orElseThrow();
  }

  @Test
  void aRaceNamesTheRankTheLineAndASeedThatReplaysIt() {
    Throwable found = failure("race");
    assertThat(found).hasCauseInstanceOf(AssertionFailedError.class);
    assertThat(found.getMessage())
        .containsPattern("^rank 0 threw .*expected: <1> but was: <2> at Samples.java:\\d+\n")
        .containsPattern("rank 1  Samples.java:\\d+ +send reaches rank 0 late");
    try {
      System.setProperty(SEED, found.getMessage().replaceFirst("(?s).*-D" + SEED + "=", ""));
      assertThat(failure("race")).hasMessage(found.getMessage());
      System.setProperty(SEED, "0:none");
      assertThat(run(Samples.class, "race").getThrowable()).isEmpty();
      assertThat(failure("ownSeed"))
          .hasMessageStartingWith("deadlock: ranks 0-1")
          .hasMessageEndingWith("=1:u0.0,u1.0");
    } finally {
      System.clearProperty(SEED);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "exits | rank 0 exited with status 0 before the end of the test",
        "asserts | rank 1 threw java.lang.AssertionError: a statement at Samples.java",
        "spawns | cannot check this program: Samples.java",
        "realDeadlock | deadlock: ranks 0-1 can never continue",
        "realExit | rank 1 exited with status 0 before the end of the test"
      })
  void aFailureSaysWhatHappened(String name, String words) {
    assertThat(failure(name)).isInstanceOf(AssertionError.class).hasMessageStartingWith(words);
    assertThat(ProcessHandle.current().children().map(it -> it.info().commandLine().orElse("")))
        .noneMatch(it -> it.contains("junit.process.RankMain"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "noRanks | asks for 0 ranks",
        "badSeed | the seed of @OnRanks is 'soon'",
        "seedOfProcesses | real processes cannot follow",
        "takesInfo | parameter 1 of takesInfo, which must be Serializable or a Path"
      })
  void aTestThatCannotRunSaysWhy(String name, String words) {
    assertThat(failure(name))
        .isInstanceOf(ExtensionConfigurationException.class)
        .hasMessageContaining(words);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "assumes",
        "realAssumes",
        "assumesBesideAWildcard",
        "realAssumesBesideAWildcard",
        "realAssumesBeforeItsSession"
      })
  @Timeout(60)
  void anAssumptionOfOneRankAbortsTheTest(String name) {
    assertThat(run(Samples.class, name).getThrowable().orElseThrow())
        .isInstanceOf(TestAbortedException.class)
        .hasMessageContaining("not here");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hidesNothing", "realHidesNothing"})
  void butItHidesNoFailureOfAnother(String name) {
    assertThat(failure(name))
        .hasMessageStartingWith("rank 2 threw")
        .hasMessageContaining("expected: <0> but was: <2>");
  }

  @ParameterizedTest
  @ValueSource(strings = {"endless", "realTimeout"})
  void aTestThatDoesNotEndSaysWhereItIsAndWhatToDo(String name) {
    assertThat(failure(name).getMessage())
        .containsPattern("^the test has not ended within \\d s")
        .containsPattern("rank 0 (was running|still runs) at Samples.java:\\d+\n")
        .contains("raise @OnRanks(seconds = ...)");
  }

  @Test
  @Timeout(60)
  void theChildOfARankThatCrashesEndsWithTheTest(@TempDir Path directory) throws Exception {
    Path file = directory.resolve("id");
    System.setProperty("orphan", file.toString());
    try {
      assertThat(failure("realOrphans")).hasMessageStartingWith("rank 0 exited with status 3");
    } finally {
      System.clearProperty("orphan");
    }
    Optional<ProcessHandle> child = ProcessHandle.of(Long.parseLong(Files.readString(file)));
    while (child.flatMap(it -> it.info().command()).isPresent()) {
      Thread.sleep(10);
    }
  }

  @Test
  void ranksHaveThePropertiesThatAJvmReadsAtItsStart(@TempDir Path directory) {
    String odd = "a \"b\" \\n #c @d 'e'\tf";
    List<String> properties =
        List.of(
            "-Duser.language=fi",
            "-Djava.io.tmpdir=" + directory,
            "-Djdk.serialFilter=!no.such.*",
            "-Dodd=" + odd);
    assertThat(inAJvmOfItsOwn("realProperties", properties).run().expect(0).lines())
        .containsExactly("fi", directory.toString(), "!no.such.*", odd);
  }

  private static Command inAJvmOfItsOwn(String sample, List<String> options) {
    return Command.of(
        Path.of(System.getProperty("java.home"), "bin", "java"),
        Job.QUICK_START,
        options,
        "-cp",
        System.getProperty("java.class.path"),
        Alone.class.getName(),
        sample);
  }

  @Test
  void cleaningUpDoesNotHideTheCause() {
    assertThat(run(Samples.WaitsAfterwards.class, "fails").getThrowable().orElseThrow())
        .hasMessageStartingWith("rank 1 threw")
        .hasCauseInstanceOf(AssertionFailedError.class);
  }

  @Test
  void theProcessThatLeftFirstIsBlamedWithItsException() {
    assertThat(failure("realFailure"))
        .hasMessageMatching("rank 1 threw .*expected: <0> but was: <1> at Samples.java:\\d+")
        .hasCauseInstanceOf(AssertionFailedError.class);
  }

  @Test
  void anExceptionThatCannotBeCopiedKeepsItsWordsAndItsStack() {
    Throwable cause = failure("realUncopyable").getCause();
    assertThat(cause).hasToString(Samples.OwnException.class.getName() + ": on purpose");
    assertThat(cause.getStackTrace()[0].getMethodName()).isEqualTo("realUncopyable");
  }

  @Test
  void nothingOutlivesATestWhoseJvmIsKilled() throws Exception {
    try (Running test = inAJvmOfItsOwn("realLingers", List.of()).start()) {
      String[] words = test.awaitStdout(text -> text.endsWith("\n")).strip().split(" ", -1);
      assertThat(Path.of(words[0])).isDirectory();
      List<ProcessHandle> started =
          Stream.of(words)
              .skip(1)
              .map(id -> ProcessHandle.of(Long.parseLong(id)).orElseThrow())
              .toList();

      test.signal("KILL");

      assertThat(started).hasSize(3);
      for (ProcessHandle process : started) {
        // An orphan that nobody reaps counts as alive, but has lost its command.
        while (process.info().command().isPresent()) {
          Thread.sleep(10);
        }
      }
      assertThat(Path.of(words[0])).doesNotExist();
    }
  }

  static final class Alone {
    static void main(String[] args) {
      run(Samples.class, args[0]);
    }
  }
}
