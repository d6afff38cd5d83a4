package dev.weft.fabric.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import dev.weft.fabric.transport.PeerId;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BudgetTest {
  private static final int BUDGET = 256 * 1024;
  private static final int LENGTH = 4096;
  private static final Settings SETTINGS =
      Settings.defaults().with(Setting.UNEXPECTED_BUDGET, "" + BUDGET);

  @Test
  void aSenderFarAheadStallsAndALaterMessageIsStillMatched() throws IOException {
    try (Cluster cluster = new Cluster(2, SETTINGS, UnaryOperator.identity())) {
      Member sender = cluster.member(0);
      Member receiver = cluster.member(1);
      // Later rounds get as far only if the credit and the spare budget have come back.
      for (int round = 0; round < 3; round++) {
        List<Operation> sends =
            IntStream.range(0, 300)
                .mapToObj(i -> sender.send(1, 1, Memory.HEAP.random(i, LENGTH), 0))
                .toList();
        sender.fence(receiver, 1);
        sends.subList(0, (int) (BUDGET / 2 / Frames.cost(LENGTH)) - 1).forEach(sender::succeed);
        receiver.fence(sender, 0);
        sender.fence(receiver, 1);
        assertThat(sends.stream().filter(Operation::isDone).count()).isLessThan(BUDGET / LENGTH);

        for (int i = 0; i < sends.size(); i++) {
          MemorySegment buffer = Memory.HEAP.zeros(LENGTH);
          receiver.succeed(receiver.receive(0, 1, buffer));
          Memory.assertArrived(Memory.HEAP.random(i, LENGTH), buffer);
        }
        sends.forEach(sender::succeed);
      }
    }
  }

  @Test
  void creditComesBackSoSmallSendsStayEager() throws IOException {
    Tap tap = new Tap(Set.of());
    try (Cluster cluster =
        new Cluster(2, SETTINGS.with(Setting.UNEXPECTED_BUDGET, "4M"), tap::wrap)) {
      for (int i = 0; i < 5000; i++) {
        cluster.member(0).sendNumber(1, 0, i);
        assertThat(cluster.member(1).receiveNumber(0, 0)).isEqualTo(i);
      }
      assertThat(tap.tried).isEmpty();
    }
  }

  @Test
  void onlyADetachedLargeSendGoesOnWithoutAReceive() throws IOException {
    try (Cluster cluster = new Cluster(2, SETTINGS, UnaryOperator.identity())) {
      Member sender = cluster.member(0);
      MemorySegment payload = Memory.NATIVE.random(1, 100_000);
      Operation standard = sender.send(1, 1, payload, 0);
      Operation synchronous = sender.send(1, 2, new byte[1], Engine.SYNCHRONOUS);
      sender.succeed(sender.send(1, 3, payload, Engine.DETACHED));
      assertThat(List.of(standard, synchronous)).noneMatch(Operation::isDone);

      payload.fill((byte) 0);
      cluster.member(1).succeed(cluster.member(1).receive(0, 3, payload));
      Memory.assertArrived(Memory.HEAP.random(1, 100_000), payload);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DEFAULT", "SMALLEST"})
  void oneMessagePastTheLimitIsAFaultThatNamesTheSender(Tuning tuning) throws IOException {
    Settings settings = tuning.settings().with(Setting.HEADER_LIMIT, "10");
    try (Cluster cluster = new Cluster(2, settings, UnaryOperator.identity())) {
      Member sender = cluster.member(0);
      Member receiver = cluster.member(1);
      Operation starved = receiver.receive(0, 2, new byte[0]);
      Operation atTheLimit = receiver.receive(0, 3, new byte[0]);
      for (int i = 0; i < 10; i++) {
        sender.send(1, 1, new byte[0], Engine.SYNCHRONOUS);
      }
      sender.send(1, 3, new byte[0], 0);
      receiver.succeed(atTheLimit);

      Operation last = null;
      for (int i = 0; i < 50; i++) {
        last = sender.send(1, 1, new byte[0], Engine.SYNCHRONOUS);
      }
      assertThat(cluster.takeFault())
          .startsWith("0 sent")
          .contains("10 that are not buffered", "--header-limit");
      receiver.assertFails(starved, Failure.Kind.PEER_MISBEHAVED);

      // The sender gets no more answers, so only a goodbye can set it free.
      sender.assertFails(last, Failure.Kind.PEER_CLOSED);
    }
  }

  @Test
  void aSmallMessageDoesNotSitOnTheMemoryOfALargeOne() throws IOException {
    try (Cluster cluster = new Cluster(1, Tuning.DEFAULT)) {
      Member only = cluster.member(0);
      byte[] large = new byte[16_000];
      long before = Memory.heapInUse();
      for (int i = 0; i < 5000; i++) {
        only.succeed(only.send(0, 1, large, 0));
        only.probe(0, 1, 0, /* claim= */ false, Engine.WAIT);
        only.succeed(only.receive(0, 1, large));
        only.sendNumber(0, 2, i);
      }
      assertThat(Memory.heapInUse() - before).isLessThan(5000 * 2 * Frames.cost(8));
    }
  }

  @Test
  void thePeerThatHoldsMostIsBlamedAndTheOthersGoOn() throws IOException {
    try (Cluster cluster =
        new Cluster(3, SETTINGS.with(Setting.HEADER_LIMIT, "10"), UnaryOperator.identity())) {
      Member receiver = cluster.member(2);
      for (int i = 0; i < 10; i++) {
        cluster.member(0).send(2, i, new byte[0], Engine.SYNCHRONOUS);
      }
      receiver.probe(0, 9, 0, /* claim= */ false, Engine.WAIT);
      Operation last = cluster.member(1).send(2, 1, new byte[0], Engine.SYNCHRONOUS);
      assertThat(cluster.takeFault()).startsWith("0 sent");
      receiver.succeed(receiver.receive(PeerId.ANY, 1, new byte[0]));
      cluster.member(1).succeed(last);
    }
  }

  /** The limit would expel a sender that announced much more than a window. */
  @ParameterizedTest
  @EnumSource(names = {"SLEEPY", "SMALLEST", "NIO"})
  void aSenderKeepsItsSendsUntilTheReceiverHasRoomOrNeedsThem(Tuning tuning) throws IOException {
    int count = 10 * HeaderWindow.SIZE;
    Settings settings = tuning.settings().with(Setting.HEADER_LIMIT, "" + 2 * HeaderWindow.SIZE);
    try (Cluster cluster = new Cluster(2, settings, UnaryOperator.identity())) {
      Member receiver = cluster.member(1);
      Operation unrelated = receiver.receive(1, 0, new byte[0]);
      Operation standing = receiveStanding(receiver);
      List<Operation> sends =
          IntStream.range(0, count)
              .mapToObj(i -> cluster.member(0).send(1, 1, new long[] {i}, Engine.SYNCHRONOUS))
              .toList();
      for (int i = 0; i < count; i++) {
        assertThat(receiver.receiveNumber(0, 1)).isEqualTo(i);
      }
      sends.forEach(cluster.member(0)::succeed);
      assertThat(unrelated.isDone()).isFalse();
      assertThat(standing.isDone()).isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"early receive", "late receive", "flush", "close"})
  void nothingIsStuckBehindSendsThatAreKept(String what) throws IOException {
    try (Cluster cluster = new Cluster(2, Tuning.SLEEPY)) {
      Member sender = cluster.member(0);
      Member receiver = cluster.member(1);
      Operation early = what.equals("early receive") ? receiver.receive(0, 2, new byte[0]) : null;
      for (int i = 0; i < 5 * HeaderWindow.SIZE; i++) {
        sender.send(1, 1, new byte[0], Engine.SYNCHRONOUS);
      }
      Operation last = sender.send(1, 2, new byte[0], Engine.SYNCHRONOUS);
      switch (what) {
        case "early receive" -> receiver.succeed(early);
        case "late receive" -> receiver.succeed(receiver.receive(PeerId.ANY, 2, new byte[0]));
        case "flush" -> {
          Operation flush = new Operation();
          sender.engine().oneSided().start(flush, 1, new Access(Access.Kind.FLUSH, 0, 0, 0, 0));
          sender.succeed(flush);
        }
        default -> {
          Threads.join(Threads.PLATFORM.start(sender.engine()::close));
          sender.assertFails(last, Failure.Kind.CLOSED);
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SLEEPY", "SMALLEST"})
  void aSendToAStandingReceiveIsNotStuckBehindSendsThatAreKept(Tuning tuning) throws IOException {
    try (Cluster cluster = new Cluster(2, tuning)) {
      Member sender = cluster.member(0);
      // Each time with the window shut, and at last with nothing queued.
      for (int ahead : new int[] {5 * HeaderWindow.SIZE, 1, 0}) {
        Operation standing = receiveStanding(cluster.member(1));
        for (int i = 0; i < ahead; i++) {
          sender.send(1, 1, new byte[0], Engine.SYNCHRONOUS);
        }
        sender.succeed(sender.send(1, 2, new byte[0], Engine.SYNCHRONOUS | Engine.STANDING));
        cluster.member(1).succeed(standing);
      }
    }
  }

  private static Operation receiveStanding(Member receiver) {
    Operation receive = Member.over(new byte[0]);
    receiver.engine().receive(receive, PeerId.ANY, 2, 0, Engine.STANDING);
    return receive;
  }
}
