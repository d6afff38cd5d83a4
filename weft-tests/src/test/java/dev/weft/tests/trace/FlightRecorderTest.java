package dev.weft.tests.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.weft.tests.Command;
import dev.weft.tests.Result;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.Job;
import dev.weft.tests.ranks.TwoAtATime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The events that Flight Recorder gets, and that it costs nothing until it is asked for. */
@TwoAtATime
class FlightRecorderTest {
  private static final List<String> EVERYTHING =
      List.of(
          "+dev.weft.Wait#threshold=0ms",
          "+dev.weft.Collective#threshold=0ms",
          "+dev.weft.CollectiveRequest#threshold=0ms");

  @TempDir Path directory;

  @Test
  void aRecordingFromTheStartHasEveryKindOfEvent() throws IOException {
    String record =
        "-XX:StartFlightRecording:settings=none,filename=%p.jfr," + String.join(",", EVERYTHING);
    job("--transport tcp " + record).command(Traced.class, "tour").in(directory).run().expect(0);
    List<RecordedEvent> events = read();

    assertHasTour(events, 3);
    assertThat(named(events, "Connection"))
        .allMatch(it -> it.getString("route").startsWith("tcp to 127.0.0.1:"))
        .extracting(
            it -> it.getInt("rank") + " " + it.getString("change") + " " + it.getString("peer"))
        .containsExactlyInAnyOrder(
            "0 opened rank 1", "0 closed rank 1", "1 opened rank 0", "1 closed rank 0");
  }

  @Test
  void aRecordingThatJcmdStartsLaterGetsThemToo() throws IOException {
    try (Running job = job("--transport shm").command(Traced.class, "late").in(directory).start()) {
      String output = job.awaitStdout(text -> text.lines().filter("ready"::equals).count() == 2);
      for (String line : output.lines().filter(it -> it.startsWith("pid ")).toList()) {
        Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
        Command.of(
                jcmd,
                line.substring(4),
                "JFR.start",
                "settings=none",
                "filename=%p.jfr",
                EVERYTHING)
            .run()
            .expect(0);
      }
      job.finishInput(new byte[0]);
      job.await().expect(0);
    }
    assertHasTour(read(), 4);
  }

  private static void assertHasTour(List<RecordedEvent> events, int numberOfAllReduce) {
    assertThat(named(events, "Wait"))
        .filteredOn(it -> it.getString("call").equals("recvInt") && it.getInt("tag") == 7)
        .singleElement()
        .satisfies(
            wait -> {
              assertThat(wait.getInt("rank")).isEqualTo(1);
              assertThat(wait.getString("peer")).isEqualTo("rank 0");
              assertThat(wait.getString("communicator")).isEqualTo("world");
              assertThat(wait.getString("line")).startsWith("Traced.java:");
              assertThat(wait.getThread().getJavaName()).isEqualTo("main");
              assertThat(wait.getDuration()).isPositive();
              assertThat(wait.getStackTrace().getFrames())
                  .anyMatch(frame -> frame.getMethod().getName().equals("tour"));
            });
    assertThat(named(events, "Collective"))
        .extracting(it -> it.getInt("rank"), it -> it.getString("call"), it -> it.getInt("number"))
        .contains(
            tuple(0, "allReduce with SUM", numberOfAllReduce),
            tuple(1, "allReduce with SUM", numberOfAllReduce));
    assertThat(named(events, "CollectiveRequest"))
        .filteredOn(it -> it.getInt("rank") == 1)
        .extracting(it -> it.getString("kind") + " " + it.getInt("number"))
        .containsExactlyInAnyOrder("barrier 1", "barrier 3", "bcast 2", "bcast 2");
  }

  @Test
  void aJobThatIsNotRecordedLoadsOneClassOfIt() {
    Result result = job("-Xlog:class+load").command(Traced.class, "tour").run().expect(0);

    assertThat(result.lines())
        .filteredOn(line -> line.contains(" jdk.jfr."))
        .hasSize(2)
        .allMatch(line -> line.contains(" jdk.jfr.FlightRecorder "));
  }

  @Test
  void aRuntimeWithoutItStillRunsAndTraces() throws IOException {
    job("--trace trace.json --limit-modules=jdk.management")
        .command(Traced.class, "tour")
        .in(directory)
        .run()
        .expect(0);

    assertThat(Trace.read(directory.resolve("trace.json")).of("rank 1", "wait")).isNotEmpty();
  }

  private static Job job(String flags) {
    return Job.ofNewApi(2).with(flags + " " + Job.QUICK_START);
  }

  private List<RecordedEvent> read() throws IOException {
    List<RecordedEvent> events = new ArrayList<>();
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file : files.toList()) {
        events.addAll(RecordingFile.readAllEvents(file));
      }
    }
    return events;
  }

  private static List<RecordedEvent> named(List<RecordedEvent> events, String name) {
    return events.stream()
        .filter(it -> it.getEventType().getName().equals("dev.weft." + name))
        .toList();
  }
}
