package dev.weft.fabric.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.transport.PeerId;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClosingTest {
  private static final int MEMBERS = 3;
  private static final int[] LENGTHS = {0, 8, 200, 5000, 70_000};
  private static final int[] FLAGS = {0, Engine.SYNCHRONOUS, Engine.DETACHED, Engine.WAIT};

  private long heldBefore;

  @BeforeEach
  void countResources() throws IOException {
    // NIO opens a socket for itself when it is first used.
    new Cluster(1, Tuning.NIO).close();
    heldBefore = descriptorsAndInboxes();
  }

  @AfterEach
  void nothingHasLeaked() throws IOException {
    assertThat(descriptorsAndInboxes()).isEqualTo(heldBefore);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "PENNILESS")
  void aCompletedSendIsDeliveredAfterItsSenderCloses(Tuning tuning) throws IOException {
    try (Cluster cluster = new Cluster(2, tuning)) {
      Member receiver = cluster.member(1);
      for (int i = 0; i < 20; i++) {
        cluster.member(0).sendNumber(1, 0, i);
      }
      assertThat(descriptorsAndInboxes()).isGreaterThan(heldBefore);
      cluster.member(0).engine().close();
      for (int i = 0; i < 20; i++) {
        assertThat(receiver.receiveNumber(0, 0)).isEqualTo(i);
      }
      receiver.assertFails(receiver.receive(0, 0, new byte[0]), Failure.Kind.PEER_CLOSED);
      receiver.assertFails(receiver.send(0, 0, new byte[0], 0), Failure.Kind.PEER_CLOSED);
    }
  }

  @ParameterizedTest
  @EnumSource
  void closingDeliversDetachedSendsAndEndsTheRest(Tuning tuning) throws IOException {
    try (Cluster cluster = new Cluster(2, tuning)) {
      Member closer = cluster.member(0);
      MemorySegment payload = Memory.NATIVE.random(1, 70_000);
      Operation unmatched = closer.send(1, 1, payload, 0);
      Operation detached = closer.send(1, 2, payload, Engine.DETACHED);
      Operation posted = closer.receive(1, 3, new byte[0]);
      Threads.Task closing = Threads.PLATFORM.start(closer.engine()::close);

      closer.assertFails(posted, Failure.Kind.CLOSED);
      closer.assertFails(unmatched, Failure.Kind.CLOSED);
      MemorySegment buffer = Memory.NATIVE.zeros(70_000);
      cluster.member(1).succeed(cluster.member(1).receive(0, 2, buffer));
      Memory.assertArrived(payload, buffer);
      Threads.join(closing);
      closer.succeed(detached);
      closer.assertFails(closer.send(1, 0, payload, Engine.WAIT), Failure.Kind.CLOSED);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aReceiveFailsIfItsSourceClosesWithoutAWord(boolean closesFirst) throws IOException {
    try (Cluster cluster = new Cluster(2, Tuning.SLEEPY)) {
      if (closesFirst) {
        cluster.member(0).engine().close();
      }
      Operation receive = cluster.member(1).receive(0, 0, new byte[0]);
      cluster.member(0).engine().close();
      cluster
          .member(1)
          .assertFails(receive, closesFirst ? Failure.Kind.PEER_LEFT : Failure.Kind.PEER_CLOSED);
    }
  }

  @Test
  void aCloseTakesBackAMessageThatIsClaimed() throws IOException {
    try (Cluster cluster = new Cluster(2, Tuning.SLEEPY)) {
      Member receiver = cluster.member(1);
      Operation send = cluster.member(0).send(1, 1, new byte[70_000], 0);
      Operation claim = receiver.probe(0, 1, 0, /* claim= */ true, Engine.WAIT);
      cluster.member(0).engine().close();
      cluster.member(0).assertFails(send, Failure.Kind.CLOSED);
      receiver.assertFails(receiver.receiveClaimed(claim, new byte[1]), Failure.Kind.PEER_CLOSED);
    }
  }

  @Test
  void aCloseThatWaitsForADetachedSendFailsTheReceivesAheadOfIt() throws IOException {
    try (Cluster cluster = new Cluster(2, Tuning.SMALLEST)) {
      Member receiver = cluster.member(1);
      MemorySegment payload = Memory.HEAP.random(1, 70_000);
      Operation send = cluster.member(0).send(1, 1, payload, Engine.DETACHED);
      Operation claim = receiver.probe(0, 1, 0, /* claim= */ true, Engine.WAIT);
      Threads.Task closing = Threads.PLATFORM.start(cluster.member(0).engine()::close);
      receiver.assertFails(receiver.receive(0, 2, new byte[0]), Failure.Kind.PEER_CLOSED);

      MemorySegment buffer = Memory.HEAP.zeros(70_000);
      receiver.succeed(receiver.receiveClaimed(claim, buffer));
      Memory.assertArrived(payload, buffer);
      Threads.join(closing);
      cluster.member(0).succeed(send);
    }
  }

  /** An operation that completed twice would throw, in a caller or as a fault. */
  @ParameterizedTest
  @EnumSource
  void anyThreadsMayCloseWithAnythingInFlight(Tuning tuning) throws IOException {
    for (int seed = 0; seed < 25; seed++) {
      Random random = new Random(seed);
      Queue<Operation> operations = new ConcurrentLinkedQueue<>();
      try (Cluster cluster = new Cluster(MEMBERS, tuning)) {
        List<Threads.Task> tasks = new ArrayList<>();
        for (int i = 0; i < 2 * MEMBERS; i++) {
          Member member = cluster.member(i % MEMBERS);
          Random own = new Random(random.nextLong());
          Threads threads = own.nextBoolean() ? Threads.PLATFORM : Threads.VIRTUAL;
          tasks.add(threads.start(() -> callAtRandom(member, own, operations)));
        }
        int head = random.nextInt(30);
        Threads.until("traffic has begun", () -> operations.size() >= head);
        int first = random.nextInt(MEMBERS);
        Threads closers = random.nextBoolean() ? Threads.PLATFORM : Threads.VIRTUAL;
        tasks.addAll(
            closers.startEach(
                2 * MEMBERS, i -> cluster.member((first + i) % MEMBERS).engine().close()));
        Threads.join(tasks);
      }
      assertThat(operations).as("seed %d", seed).isNotEmpty().allMatch(Operation::isDone);
    }
  }

  private static void callAtRandom(Member member, Random random, Queue<Operation> operations) {
    for (int call = 0; call < 40; call++) {
      int peer = random.nextInt(MEMBERS);
      Memory kind = random.nextBoolean() ? Memory.HEAP : Memory.NATIVE;
      MemorySegment memory = kind.zeros(LENGTHS[random.nextInt(LENGTHS.length)]);
      // The first calls never block, so that there is traffic to close under.
      int flags = FLAGS[random.nextInt(call < 10 ? FLAGS.length - 1 : FLAGS.length)];
      Operation operation =
          switch (random.nextInt(5)) {
            case 0, 1 -> member.send(peer, 0, memory, flags);
            case 2, 3 -> member.receive(random.nextBoolean() ? peer : PeerId.ANY, 0, memory);
            default -> member.probe(peer, 0, 0, /* claim= */ true, flags & Engine.WAIT);
          };
      operations.add(operation);
      if (random.nextInt(8) == 0) {
        member.engine().cancel(operation);
        member.engine().poll();
      }
    }
  }

  private static long descriptorsAndInboxes() throws IOException {
    List<String> held = new ArrayList<>(Files.readAllLines(Path.of("/proc/self/maps")));
    try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(Path.of("/proc/self/fd"))) {
      for (Path descriptor : descriptors) {
        try {
          held.add(Files.readSymbolicLink(descriptor).toString());
        } catch (NoSuchFileException _) {
          // The JVM has closed a file of its own since the listing.
        }
      }
    }
    return held.stream()
        .filter(it -> it.matches("(pipe|socket|anon_inode):.*") || it.contains("weft-inbox"))
        .count();
  }
}
