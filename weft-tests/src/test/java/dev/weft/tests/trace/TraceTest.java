package dev.weft.tests.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.Job;
import dev.weft.tests.ranks.TwoAtATime;
import dev.weft.tests.trace.Trace.Slice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The file of {@code --trace}. */
@TwoAtATime
class TraceTest {
  private static final String AWKWARD_AS_TEXT = Traced.AWKWARD.replaceFirst(".$", "\uFFFD");

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({"shm, shm to process ", "tcp, tcp to 127.0.0.1:"})
  void itSaysWhoWaitedForWhat(String transport, String route) throws IOException {
    Files.writeString(file(), "stale ".repeat(100_000));
    assertThat(command(2, "--transport " + transport, "tour").run().expect(0).stderr()).isEmpty();
    Trace trace = Trace.read(file());

    assertThat(trace.slices()).allMatch(Slice::hasEnded);
    List<Slice> waits = trace.of("rank 1", "wait");
    assertThat(waits)
        .allMatch(wait -> wait.name().matches("\\w+ at Traced.java:\\d+"))
        .extracting(wait -> wait.arg("awaited"))
        .containsSubsequence(
            "recv from rank 0, tag 7, on world",
            "send to rank 0, tag 8, on " + AWKWARD_AS_TEXT,
            "recv from rank 0, in allReduce #3 on world",
            "barrier request #1 on world",
            "bcast request #2 on world",
            "bcast request #2 on world",
            "recv from any rank, tag 2, on world; or recv from rank 0, any tag, on world");
    assertThat(waits)
        .extracting(
            Slice::thread, it -> it.arg("call"), it -> it.arg("peerRank"), it -> it.arg("tag"))
        .contains(
            tuple("main", "recvInt", "0", "7"),
            tuple("main", "send", "1", "8"),
            tuple(AWKWARD_AS_TEXT, "awaitAny", "", "2"));
    for (int rank = 0; rank < 2; rank++) {
      assertThat(trace.of("rank " + rank, "collective"))
          .filteredOn(it -> it.arg("communicator").equals("world"))
          .extracting(it -> it.name() + " " + it.arg("number"))
          .containsExactly("barrier 1", "split 2", "allReduce 3", "barrier 4");
      assertThat(trace.of("rank " + rank, "request"))
          .extracting(it -> it.arg("call") + " " + it.arg("number"))
          .containsExactly("barrier 1", "barrier 3", "bcast with root 0 2", "bcast with root 0 2");
      assertThat(trace.of("rank " + rank, "connection"))
          .allMatch(it -> it.arg("route").startsWith(route))
          .extracting(Slice::name)
          .containsExactly(
              "link to rank " + (1 - rank) + " opened", "link to rank " + (1 - rank) + " closed");
    }
    Slice allReduce = trace.of("rank 1", "collective").get(2);
    assertThat(waits)
        .filteredOn(it -> it.arg("collective").equals("allReduce"))
        .allMatch(it -> it.start() > allReduce.start() && it.end() < allReduce.end());
  }

  @Test
  void aFloodOfEventsIsWholeAndOnOneClockInASmallHeap() throws IOException {
    command(2, "-Xmx48m", "loop").run().expect(0);
    Trace trace = Trace.read(file());

    List<Slice> first = trace.of("rank 0", "collective");
    List<Slice> second = trace.of("rank 1", "collective");
    assertThat(List.of(first.size(), second.size())).containsOnly(Traced.ROUNDS);
    // Nobody leaves a barrier before everybody has entered it.
    long skewNanos = 0;
    for (int i = 0; i < Traced.ROUNDS; i++) {
      skewNanos = Math.max(skewNanos, first.get(i).start() - second.get(i).end());
      skewNanos = Math.max(skewNanos, second.get(i).start() - first.get(i).end());
    }
    assertThat(skewNanos).isLessThan(5_000);
  }

  @Test
  void aSpawnedJobJoinsItFromAnotherDirectory() throws IOException {
    command(1, "--transport auto", "spawn").run().expect(0);

    assertThat(Trace.read(file()).slices())
        .filteredOn(it -> it.name().equals("barrier"))
        .extracting(Slice::process)
        .contains("rank 0", "rank 0 of job 2", "rank 1 of job 2");
    assertThat(directory.resolve("elsewhere")).isEmptyDirectory();
  }

  @Test
  void aDeadlockShowsItsWaitsUnderWay() throws IOException {
    command(2, "--transport shm", "stuck").run().expect(35);
    assertShowsStuckRanks(Trace.read(file()));
  }

  @Test
  void itIsWholeAfterSigkillAndGoesOnWhileRanksAreStuck() throws IOException, InterruptedException {
    try (Running job = command(2, "--on-deadlock report", "stuck").start()) {
      job.awaitStderr(text -> text.contains("deadlock"));
      for (long size = Files.size(file()), beats = 0; beats < 4; Thread.sleep(10)) {
        beats += Files.size(file()) > size ? 1 : 0;
        size = Files.size(file());
      }
      List<String> pids =
          job.awaitStdout(text -> text.lines().count() == 2)
              .lines()
              .map(it -> it.substring(4))
              .toList();
      Command.of("sh", "-c", "kill -STOP \"$@\"; kill -KILL \"$@\"", "sh", pids).run();
      job.await().expect(137);
    }
    Trace trace = Trace.read(file());
    assertShowsStuckRanks(trace);
    long last = trace.events().stream().mapToLong(Trace::time).max().orElseThrow();
    assertThat(last - trace.of("rank 1", "wait").getLast().start()).isGreaterThan(100_000_000);
  }

  private static void assertShowsStuckRanks(Trace trace) {
    assertThat(trace.slices())
        .filteredOn(it -> !it.hasEnded())
        .extracting(Slice::process, it -> it.arg("call"), it -> it.arg("awaited"))
        .containsExactlyInAnyOrder(
            tuple("rank 0", "barrier", ""),
            tuple("rank 0", "barrier", "recv from rank 1, in barrier #1 on world"),
            tuple("rank 1", "recvInt", "recv from rank 0, tag 7, on world"));
  }

  @Test
  void anAbortShowsAWaitThatHadOnlyJustBegun() throws IOException {
    command(2, "--transport tcp", "abort").run().expect(9);

    assertThat(Trace.read(file()).of("rank 1", "wait"))
        .extracting(it -> it.arg("awaited"))
        .contains("recv from rank 0, tag 7, on world");
  }

  @ParameterizedTest
  @CsvSource({"nowhere/trace.json, No such file or directory", "., Not a regular file"})
  void aPathThatCannotBeWrittenEndsTheJobBeforeItsWork(String path, String cause) {
    Result result = command(1, "--trace " + path, "loop").env("LC_ALL", "C").run().expect(1);

    assertThat(result.stdout()).isEmpty();
    assertThat(result.stderr())
        .contains("--trace cannot write " + directory + "/" + path + " (" + cause + ")");
  }

  private Command command(int ranks, String flags, String program) {
    return Job.ofNewApi(ranks)
        .with("--trace " + file().getFileName() + " " + flags + " " + Job.QUICK_START)
        .command(Traced.class, program)
        .in(directory);
  }

  private Path file() {
    return directory.resolve("trace.json");
  }
}
