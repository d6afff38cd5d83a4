package dev.weft.tests.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.ranks.Job;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs that share files, each in a directory of its own. */
class FilesTest {
  /** How many of the random views each transport takes: shm the first, and tcp the last. */
  private static final int VIEWS = Integer.getInteger("weft-test.views", RandomAccesses.BATCH / 2);

  @TempDir Path directory;

  @TestFactory
  Stream<DynamicNode> theDialect() {
    return Stream.of("shm", "tcp")
        .map(way -> run(Job.ofDialect(3).with("--transport " + way), Calls.class, Failures.class));
  }

  @TestFactory
  Stream<DynamicNode> theNewApi() {
    return Stream.of("shm", "tcp")
        .map(
            way ->
                run(
                    Job.ofNewApi(3).with("--transport " + way).with(views(way)),
                    NewApiCalls.class,
                    Sharing.class,
                    RandomAccesses.class));
  }

  private static String views(String way) {
    int first = way.equals("shm") ? 0 : Math.max(0, RandomAccesses.BATCH - VIEWS);
    return "-Dfirst-view=" + first + " -Dviews=" + VIEWS;
  }

  @TestFactory
  Stream<DynamicNode> otherNumbersOfRanks() {
    return Stream.of(Job.ofNewApi(1), Job.ofNewApi(5).with(Job.SCARCE + " -Dviews=12"))
        .map(job -> run(job, RandomAccesses.class));
  }

  @TestFactory
  DynamicNode moreThanTheHeapHolds() {
    return run(Job.ofNewApi(1).with("-Xmx32m"), Huge.class);
  }

  @ParameterizedTest
  @CsvSource({
    "call, shm, 30, was given error code 30",
    "call, tcp, 30, was given error code 30",
    "write, shm, 41, No space left on device"
  })
  void theFatalHandlerEndsTheJobWithTheErrorsClass(
      String deed, String way, int status, String cause) {
    Result result =
        Job.ofDialect(2)
            .with("--transport " + way)
            .with(Job.QUICK_START)
            .command(FatalWrite.class, deed)
            .run();
    result.expect(status);
    assertThat(result.stderr()).contains(cause);
  }

  /** With no credit, the holder has not heard of the rank that leaves. */
  @ParameterizedTest
  @ValueSource(strings = {"--transport shm " + Job.STARVED, "--transport tcp"})
  void aRankThatLeavesTheLocksQueueHoldsUpNobodyAndLetsNobodyIn(String flags) {
    List<String> lines =
        Job.ofNewApi(3)
            .with(flags + " " + Job.QUICK_START)
            .command(LeavingTheQueue.class, directory.resolve("queue"))
            .run()
            .expect(0)
            .lines();
    // On a machine that is busy enough, the holder is done before rank 1 has queued.
    assertThat(lines)
        .hasSize(3)
        .contains("the holder has written")
        .isSubsetOf(
            "the holder has written",
            "written after the holder",
            "PEER cannot be atomic, because rank 1 has gone while it held or awaited the file's lock");
  }

  @Test
  void aDiskThatFillsWhileHolesAreSkippedFailsEveryRank() {
    List<String> unshare = List.of("unshare", "--map-root-user", "--mount");
    assumeTrue(
        Command.of(unshare, "true").run().status() == 0, "this user may not make namespaces");
    String script = "mount -t tmpfs -o size=1500k small \"$0\" && exec \"$@\"";
    Result result =
        Command.of(
                unshare,
                "sh",
                "-c",
                script,
                directory,
                "bin/weft",
                "run",
                "-n",
                2,
                Job.QUICK_START,
                "-cp",
                Job.CLASS_PATH,
                SmallDisk.class.getName(),
                directory.resolve("full"))
            .run();
    assertThat(result.expect(0).lines())
        .hasSize(2)
        .allMatch(line -> line.endsWith("No space left on device"));
  }

  @Test
  void aFullDiskIsKnownInAnotherLanguage() {
    String script =
        "test -f /usr/share/locale/fr/LC_MESSAGES/libc.mo && localedef -i fr_FR -f UTF-8 \"$0\"";
    assumeTrue(
        Command.of("sh", "-c", script, directory.resolve("fr_FR.UTF-8")).run().status() == 0,
        "the C library has no French here");
    Result result =
        Job.ofDialect(2)
            .with("-x LOCPATH=" + directory + " -x LC_ALL=fr_FR.UTF-8 -x LANGUAGE=fr")
            .command(FatalWrite.class, "write")
            .run();
    assertThat(result.expect(41).stderr())
        .contains("cannot write '/dev/full'")
        .doesNotContain("No space left");
  }

  private DynamicNode run(Job job, Class<?>... classes) {
    try {
      Path own = Files.createTempDirectory(directory, "job");
      return job.with("-XX:TieredStopAtLevel=1 -D" + Disk.DIRECTORY + "=" + own).run(classes);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
