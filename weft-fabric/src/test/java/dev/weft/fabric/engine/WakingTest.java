package dev.weft.fabric.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.platform.Platform;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Patterns in which one lost wake-up is a hang. */
class WakingTest {
  static Stream<Arguments> cases() {
    return Stream.of(Tuning.DEFAULT, Tuning.SLEEPY, Tuning.SMALLEST)
        .flatMap(tuning -> Arrays.stream(Threads.values()).map(kind -> Arguments.of(tuning, kind)));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void pingPong(Tuning tuning, Threads threads) throws IOException {
    try (Cluster cluster = new Cluster(2, tuning)) {
      Threads.join(
          threads.startEach(
              2,
              self -> {
                for (int ball = 0; ball < 6000; ball++) {
                  if (ball % 2 == self) {
                    cluster.member(self).sendNumber(1 - self, 0, ball);
                  } else {
                    assertThat(cluster.member(self).receiveNumber(1 - self, 0)).isEqualTo(ball);
                  }
                }
              }));
    }
  }

  /** All make first contact at once, and then keep each other's inboxes full. */
  @ParameterizedTest
  @MethodSource("cases")
  void manyThreadsStreamBetweenEveryPair(Tuning tuning, Threads threads) throws IOException {
    int members = 3;
    int streams = 2 * members * members;
    try (Cluster cluster = new Cluster(members, tuning)) {
      Threads.join(
          threads.startEach(
              2 * streams,
              thread -> {
                int stream = thread / 2;
                int from = stream % members;
                int to = stream / members % members;
                for (int i = 0; i < 200; i++) {
                  if (thread % 2 == 0) {
                    cluster.member(from).sendNumber(to, stream, i);
                  } else {
                    assertThat(cluster.member(to).receiveNumber(from, stream)).isEqualTo(i);
                  }
                }
              }));
    }
  }

  @Test
  void tenThousandVirtualThreadsBlockInReceive() throws IOException {
    try (Cluster cluster = new Cluster(2, Tuning.DEFAULT)) {
      List<Threads.Task> receivers =
          Threads.VIRTUAL.startEach(
              10_000, tag -> assertThat(cluster.member(1).receiveNumber(0, tag)).isEqualTo(tag));
      Threads.until(
          "all are parked",
          () -> receivers.stream().allMatch(it -> it.thread().getState() == Thread.State.WAITING));
      for (int tag = receivers.size() - 1; tag >= 0; tag--) {
        cluster.member(0).sendNumber(1, tag, tag);
      }
      Threads.join(receivers);
    }
  }

  @ParameterizedTest
  @EnumSource
  void messagesMoveWhileNeitherApplicationCalls(Tuning tuning) throws IOException {
    try (Cluster cluster = new Cluster(2, tuning)) {
      for (Memory kind : Memory.values()) {
        MemorySegment payload = kind.random(1, 500_000);
        MemorySegment buffer = kind.zeros(500_000);
        Operation send = cluster.member(0).send(1, 0, payload, 0);
        Operation receive = cluster.member(1).receive(0, 0, buffer);
        Threads.until("both are done", () -> send.isDone() && receive.isDone());
        Memory.assertArrived(payload, buffer);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void everyWaiterForOneOperationWakes(Tuning tuning, Threads threads) throws IOException {
    try (Cluster cluster = new Cluster(2, tuning)) {
      Engine engine = cluster.member(1).engine();
      Operation[] both = {
        cluster.member(1).receive(0, 1, new long[1]), cluster.member(1).receive(0, 2, new long[1])
      };
      List<Threads.Task> waiters =
          threads.startEach(5, _ -> assertThat(engine.awaitAny(both, Platform.FOREVER)).isTrue());
      Threads.until(
          "all but the poller are parked",
          () ->
              waiters.stream().filter(it -> it.thread().getState() == Thread.State.WAITING).count()
                  >= 4);
      cluster.member(0).sendNumber(1, 2, 0);
      Threads.join(waiters);
      assertThat(both[0].isDone()).isFalse();
    }
  }
}
