package dev.weft.mpi.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.platform.Platform;
import dev.weft.mpi.error.CallSite;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What happens to a trace when something else meddles with its file. */
class TimelineTest {
  private final Platform platform = Platform.system();
  private final List<String> notes = new CopyOnWriteArrayList<>();

  @TempDir Path directory;

  @Test
  void theHalfLineOfAKilledRankIsCutOff() throws IOException {
    TraceFile file = TraceFile.open(path(), 1, platform);
    file.append(",\n{\"a\":1}");
    String whole = Files.readString(path()).replace("\n]\n", "");
    for (String rest : List.of(",\n{\"half\":\"" + "x".repeat(100), ",\n{")) {
      Files.writeString(path(), whole + rest);
      file.append(",\n{\"b\":2}");
      assertThat(path()).hasContent(whole + ",\n{\"b\":2}\n]\n");
    }
    file.close();
  }

  @Test
  void aJobWhoseFileAnotherHasTakenStopsWriting() throws IOException {
    Timeline old = open(1);
    Timeline later = open(2);
    old.begin(barrier(1));
    old.close();
    later.close();

    assertThat(Files.readString(path())).contains("family 2").doesNotContain("family 1", "barrier");
    assertThat(notes)
        .singleElement()
        .asString()
        .contains("cut short", "something else has replaced it");
  }

  @Test
  void aFileThatStaysLockedCostsEventsButNotWaitsAndHoldsNobodyUp() throws IOException {
    int told = 100_000;
    Timeline timeline = open(1);
    try (FileChannel channel = FileChannel.open(path(), StandardOpenOption.WRITE);
        FileLock _ = lock(channel)) {
      for (int number = 1; number <= told; number++) {
        Optional.ofNullable(timeline.begin(barrier(number))).ifPresent(Runnable::run);
      }
      Wait.Subject nobody = new Wait.Subject("", -1, -1, "", "", -1);
      timeline.begin(new Wait(new CallSite("recv", "App.java:9"), "the last word", nobody, 0));
    }
    timeline.close();

    List<String> lines = Files.readAllLines(path());
    long kept =
        lines.stream()
            .filter(line -> line.contains("\"name\":\"barrier\""))
            .filter(line -> !line.contains("\"ph\":\"E\""))
            .count();
    assertThat(kept).isBetween(1L, 32_768L);
    assertThat(lines)
        .anyMatch(
            line -> line.contains("events lost") && line.contains("\"count\":" + (told - kept)));
    assertThat(lines).anyMatch(line -> line.contains("the last word"));
    assertThat(notes).singleElement().asString().contains("lacks some events");
  }

  private static FileLock lock(FileChannel channel) throws IOException {
    while (true) {
      try {
        return channel.lock();
      } catch (OverlappingFileLockException writerHasIt) {
        Thread.onSpinWait();
      }
    }
  }

  private Timeline open(long family) throws IOException {
    return Timeline.open(
        new Recorder.Author(family, 1, 0, "family " + family), path(), platform, notes::add);
  }

  private Path path() {
    return directory.resolve("trace.json");
  }

  private static Collective barrier(int number) {
    return new Collective("barrier", number, "world", "barrier", /* isBlocking= */ true);
  }
}
