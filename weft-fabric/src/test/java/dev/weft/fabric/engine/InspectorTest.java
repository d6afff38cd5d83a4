package dev.weft.fabric.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Notes arrive whole and change nothing, and the counts of frames tell when nothing is on its way.
 */
class InspectorTest {
  @ParameterizedTest
  @EnumSource(Tuning.class)
  void notesArriveInOrderAndAreNotCounted(Tuning tuning) throws IOException {
    try (Cluster cluster = new Cluster(2, tuning)) {
      Inspector reader = inspector(cluster, 1);
      AtomicInteger rung = new AtomicInteger();
      reader.onNote(rung::incrementAndGet);
      List<byte[]> notes = Stream.of(0, 1, 300_000, 97).map(InspectorTest::randomBytes).toList();
      notes.forEach(note -> inspector(cluster, 0).tell(1, note));
      inspector(cluster, 0).tell(1, new byte[Note.MAX_BYTES + 1]);
      Threads.until("all have come", () -> rung.get() == notes.size());
      for (byte[] note : notes) {
        assertThat(reader.takeNote().bytes()).isEqualTo(note);
      }
      assertThat(reader.takeNote()).isNull();
      assertThat(reader.pulse().frames()).isZero();
      assertThat(inspector(cluster, 0).pulse().frames()).isZero();
    }
  }

  @ParameterizedTest
  @EnumSource(Tuning.class)
  void theLanesAgreeOnceAllIsQuiet(Tuning tuning) throws IOException {
    try (Cluster cluster = new Cluster(2, tuning)) {
      for (int length : List.of(0, 8, 5000, 500_000)) {
        Operation send = cluster.member(0).send(1, length, randomBytes(length), 0);
        cluster.member(1).succeed(cluster.member(1).receive(0, length, new byte[length]));
        cluster.member(0).succeed(send);
      }
      // More than a window of them, so that some stay queued.
      for (int i = 0; i < 3 * HeaderWindow.SIZE; i++) {
        cluster.member(0).send(1, 7, new byte[0], Engine.SYNCHRONOUS);
      }
      Threads.until("they agree", () -> isQuiet(lane(cluster, 0), lane(cluster, 1)));
      assertThat(lane(cluster, 0).framesSent()).isGreaterThan(HeaderWindow.SIZE);
      List<Snapshot.Item> pending = inspector(cluster, 0).inspect(Snapshot::pending);
      assertThat(pending).hasSize(3 * HeaderWindow.SIZE).allMatch(Snapshot.Item::isUnmatched);
    }
  }

  @ParameterizedTest
  @EnumSource(Threads.class)
  void aWaitIsListedWhileItSleeps(Threads threads) throws IOException {
    try (Cluster cluster = new Cluster(2, Tuning.DEFAULT)) {
      Member member = cluster.member(0);
      Operation[] both = {member.receive(1, 1, new long[1]), member.receive(1, 2, new long[1])};
      Threads.Task waiter = threads.start(() -> member.engine().awaitAll(both));
      Threads.until("it waits for both", () -> awaitedTags(cluster).equals(List.of(1L, 2L)));
      cluster.member(1).sendNumber(0, 2, 0);
      Threads.until("it waits for one", () -> awaitedTags(cluster).equals(List.of(1L)));
      cluster.member(1).sendNumber(0, 1, 0);
      Threads.join(waiter);
      assertThat(inspector(cluster, 0).pulse().longestWaitNanos()).isNegative();
    }
  }

  private static List<Long> awaitedTags(Cluster cluster) {
    return inspector(cluster, 0).inspect(Snapshot::waits).stream()
        .flatMap(wait -> wait.operations().stream())
        .map(Snapshot.Item::tag)
        .toList();
  }

  private static boolean isQuiet(Snapshot.Lane a, Snapshot.Lane b) {
    return !a.isBusy()
        && !b.isBusy()
        && a.framesSent() == b.framesConsumed()
        && b.framesSent() == a.framesConsumed();
  }

  private static Snapshot.Lane lane(Cluster cluster, int member) {
    return inspector(cluster, member).inspect(Snapshot::lanes).getFirst();
  }

  private static Inspector inspector(Cluster cluster, int member) {
    return cluster.member(member).engine().inspector();
  }

  private static byte[] randomBytes(int length) {
    byte[] bytes = new byte[length];
    new SplittableRandom(length).nextBytes(bytes);
    return bytes;
  }
}
