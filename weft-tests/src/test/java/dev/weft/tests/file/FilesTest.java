package dev.weft.tests.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Result;
import dev.weft.tests.ranks.Job;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs that share files, each in a directory of its own. */
class FilesTest {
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
                    Job.ofNewApi(3).with("--transport " + way),
                    NewApiCalls.class,
                    Sharing.class,
                    RandomAccesses.class));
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
        Job.ofDialect(2).with("--transport " + way).command(FatalWrite.class, deed).run();
    result.expect(status);
    assertThat(result.stderr()).contains(cause);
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
