package dev.weft.fabric.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;
import dev.weft.fabric.transport.library.LibraryTransport;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is special to the transport over a network library, on a {@link FakeFabric}. */
class LibraryTest {
  private static final int LARGE = 300_001;
  private static final Settings HASTY =
      Tuning.TCP
          .settings()
          .with(Setting.CONNECT_MILLIS, "500")
          .with(Setting.HOST_TIMEOUT_SECONDS, "2");

  private final FakeFabric fabric = new FakeFabric();
  private final List<String> notes = new CopyOnWriteArrayList<>();
  private final MemorySegment data = Memory.NATIVE.random(1, LARGE);
  private final MemorySegment room = Memory.NATIVE.zeros(LARGE);
  private Cluster cluster;
  private Member alice;
  private Member bob;

  /** A protocol of "none" is plain TCP. */
  private void open(boolean isRequired, String... protocols) throws IOException {
    cluster =
        new Cluster(
            2,
            HASTY,
            (id, real) ->
                protocols[id].equals("none")
                    ? real
                    : new LibraryTransport(
                        id,
                        real,
                        fabric.open(protocols[id]),
                        isRequired,
                        HASTY,
                        Platform.system(),
                        notes::add));
    alice = cluster.member(0);
    bob = cluster.member(1);
  }

  private void meet() throws IOException {
    open(/* isRequired= */ true, "same", "same");
    alice.fence(bob, 1);
    bob.fence(alice, 0);
  }

  @AfterEach
  void nothingStaysRegistered() {
    cluster.close();
    assertThat(fabric.pinned()).isZero();
  }

  private void transfer(MemorySegment from, MemorySegment to) {
    Operation send = alice.send(1, 5, from, 0);
    bob.succeed(bob.receive(0, 5, to));
    alice.succeed(send);
    Memory.assertArrived(from, to);
  }

  private Operation access(Access.Kind kind, long key, MemorySegment memory) {
    Operation operation = Member.over(memory);
    alice.engine().oneSided().start(operation, 1, new Access(kind, key, 0, 0, 0));
    return operation;
  }

  private void putAndGet() {
    MemorySegment region = Memory.NATIVE.zeros(LARGE);
    MemorySegment copy = Memory.NATIVE.zeros(LARGE);
    long key = bob.engine().oneSided().register(region);
    access(Access.Kind.PUT, key, data);
    alice.succeed(access(Access.Kind.GET, key, copy));
    alice.fence(bob, 1);
    Memory.assertArrived(data, region);
    Memory.assertArrived(data, copy);
  }

  @Test
  void largeMessagesAndAccessesAreTheLibrarysOwnReadsAndWrites() throws IOException {
    meet();
    transfer(data, room);
    assertThat(fabric.reads).hasValue(4);
    putAndGet();
    assertThat(fabric.reads).hasValue(8);
    assertThat(fabric.writes).hasValue(4);
    assertThat(fabric.pinnedOfTheApplication()).isZero();
    assertThat(notes).isEmpty();
  }

  @Test
  void memoryThatCouldBeFreedMeanwhileIsNeverGivenToTheLibrary() throws IOException {
    meet();
    try (Arena arena = Arena.ofShared()) {
      MemorySegment closeable = arena.allocate(LARGE);
      transfer(data, closeable);
      transfer(closeable, room);
      alice.succeed(access(Access.Kind.GET, bob.engine().oneSided().register(closeable), room));
      alice.succeed(access(Access.Kind.GET, bob.engine().oneSided().register(data), closeable));
    }
    assertThat(fabric.reads).hasValue(0);
  }

  @ParameterizedTest
  @CsvSource({
    "true, no more memory may be locked",
    "false, a remote read on fake to 127.0.0.1 failed: access denied"
  })
  void whatTheLibraryCannotMoveGoesInFramesAndTheUserIsTold(boolean atRegistration, String cause)
      throws IOException {
    meet();
    fabric.refusesRegistration = atRegistration;
    fabric.failsTransfers = !atRegistration;
    transfer(data, room);
    putAndGet();
    assertThat(notes).contains("some large messages are copied, because " + cause);
  }

  @Test
  void closingARegionWaitsForWhatHasBeenLent() throws IOException {
    meet();
    long key = bob.engine().oneSided().register(data);
    fabric.holdsTransfers = true;
    Operation get = access(Access.Kind.GET, key, room);
    Threads.until("both ends are registered", () -> fabric.pinnedOfTheApplication() == 2);
    alice.engine().cancel(get);
    Threads.Task closer =
        Threads.PLATFORM.start(
            () -> {
              bob.engine().oneSided().deregister(key);
              assertThat(fabric.reads).hasValue(4);
            });
    Threads.until(
        "it waits or is done",
        () -> closer.outcome().isDone() || bob.engine().inspector().pulse().longestWaitNanos() > 0);
    fabric.holdsTransfers = false;
    Threads.join(closer);
    alice.succeed(get);
    Memory.assertArrived(data, room);
  }

  @Test
  void aPeerThatGoesFailsTheTransfersThatTheLibraryNeverGivesBack() throws IOException {
    meet();
    fabric.holdsTransfers = true;
    Operation send = alice.send(1, 5, data, 0);
    Operation receive = bob.receive(0, 5, room);
    Threads.until("both ends are registered", () -> fabric.pinnedOfTheApplication() == 2);
    assertThat(alice.engine().close(1_000_000)).isFalse();
    alice.assertFails(send, Failure.Kind.CLOSED);
    bob.assertFails(receive, Failure.Kind.PEER_DIED);
    assertThat(fabric.pinnedOfTheApplication()).as("the read that the library still has").isOne();
  }

  @Test
  void aReadThatEndsAfterItsSenderHasGivenUpFails() throws IOException {
    meet();
    fabric.holdsReports = true;
    MemorySegment oneSlice = data.asSlice(0, 80_000);
    alice.send(1, 5, oneSlice, 0);
    Operation receive = bob.receive(0, 5, room);
    Threads.until("it has been read", () -> fabric.reads.get() == 1);
    assertThat(alice.engine().close(1_000_000)).isFalse();
    Threads.until("bob has let go", () -> fabric.disconnects.get() == 1);
    fabric.holdsReports = false;
    bob.assertFails(receive, Failure.Kind.PEER_DIED);
  }

  @Test
  void onSocketsEverythingGoesInFrames() throws IOException {
    fabric.isOnSockets = true;
    meet();
    transfer(data, room);
    putAndGet();
    assertThat(fabric.reads).hasValue(0);
    assertThat(fabric.writes).hasValue(0);
    assertThat(notes).isEmpty();
  }

  @Test
  void sendsThatHaveNotMatchedLockNoMoreThan256MiB() throws IOException {
    meet();
    MemorySegment block = Memory.NATIVE.zeros(8 << 20);
    List<Operation> unmatched =
        Stream.generate(() -> alice.send(1, 6, block, 0)).limit(33).toList();
    transfer(data, room);
    assertThat(fabric.pinnedOfTheApplication()).isEqualTo(32);
    assertThat(fabric.reads).hasValue(0);
    unmatched.forEach(alice.engine()::cancel);
    unmatched.forEach(alice::finish);
    transfer(data, room);
    assertThat(fabric.reads).hasValue(4);
  }

  @ParameterizedTest
  @CsvSource({
    "none, false, it uses tcp",
    "other, false, 'it uses other, not same'",
    "same, true, nothing has reached it within the 500 ms of --connect-millis"
  })
  void aLibraryThatWasAskedForAndDoesNotWorkIsNamed(String protocol, boolean isCut, String cause)
      throws IOException {
    fabric.isCut = isCut;
    fabric.isOnSockets = true;
    open(/* isRequired= */ true, "same", protocol);
    Operation send = alice.send(1, 5, new byte[1], 0);
    alice.assertFails(send, Failure.Kind.UNREACHABLE);
    assertThat(send.failure().detail())
        .startsWith("fake to 127.0.0.1 does not work: ")
        .contains(cause);
    if (isCut) {
      assertThat(send.failure().detail())
          .endsWith("(this side uses same; --tcp-include picks another interface)");
    }
  }

  @ParameterizedTest
  @CsvSource({"same, none, false", "none, same, false", "same, other, false", "same, same, true"})
  void withoutAFlagTcpStandsIn(String first, String second, boolean isCut) throws IOException {
    fabric.isCut = isCut;
    open(/* isRequired= */ false, first, second);
    transfer(data, room);
    putAndGet();
    assertThat(notes)
        .isNotEmpty()
        .allMatch(
            note ->
                note.startsWith("some messages take TCP, because fake to 127.0.0.1 does not work"));
  }

  @Test
  void aLibraryThatStopsDeliveringWhileTcpAnswersIsGivenUp() throws IOException {
    meet();
    fabric.isCut = true;
    Operation send = alice.send(1, 5, new byte[1], Engine.SYNCHRONOUS);
    Operation receive = bob.receive(0, 5, new byte[1]);
    alice.assertFails(send, Failure.Kind.PEER_DIED);
    bob.assertFails(receive, Failure.Kind.PEER_DIED);
    // Either side may be the first to give up.
    assertThat(send.failure().detail() + receive.failure().detail())
        .contains(
            "fake to 127.0.0.1 failed: it answers over TCP, but nothing has reached it within the 2 s of --host-timeout-seconds");
  }

  /** With the right token, a sequence number out of the window would end the link. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aMessageCountsOnlyWithTheLinksToken(boolean hasToken) throws IOException {
    meet();
    ByteBuffer forged = ByteBuffer.wrap(fabric.lastAt(1)).order(ByteOrder.nativeOrder());
    forged.putLong(16, 1000).putLong(0, forged.getLong(0) ^ (hasToken ? 0 : 1));
    Operation receive = bob.receive(0, 5, new byte[1]);
    fabric.inject(1, new byte[3]);
    fabric.inject(1, forged.array());
    if (hasToken) {
      bob.assertFails(receive, Failure.Kind.PEER_MISBEHAVED);
      assertThat(cluster.takeFault()).isEqualTo("0 sent a message that is out of sequence");
    } else {
      alice.send(1, 5, new byte[1], 0);
      bob.succeed(receive);
    }
  }
}
