package dev.weft.tests.transports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.fabric.Endpoint;
import dev.weft.fabric.FabricException;
import dev.weft.fabric.FabricException.Reason;
import dev.weft.fabric.Match;
import dev.weft.fabric.Peer;
import dev.weft.fabric.Request;
import dev.weft.tests.Command;
import dev.weft.tests.Running;
import dev.weft.tests.ranks.Light;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** SIGKILL fails every request to that peer with an error that names it. Other peers go on. */
@ParameterizedClass
@EnumSource(Way.class)
@Light
class KilledPeerTest {
  private final Way way;
  private final Endpoint survivor;
  private final Endpoint bystander;
  private final Peer toSurvivor;

  KilledPeerTest(Way way) {
    this.way = way;
    survivor = way.open();
    bystander = way.open();
    toSurvivor = bystander.peer(survivor.address());
  }

  @AfterEach
  void close() {
    assertThat(bystander.close(Way.PATIENCE)).isTrue();
    assertThat(survivor.close(Way.PATIENCE)).isTrue();
  }

  @Test
  void whileReceivesAreIdle() {
    try (Victim victim = Victim.start(way, survivor)) {
      Request anybody = survivor.receive(Programs.room(8), Match.tag(9));
      Request tagged = survivor.receive(Programs.room(8), Match.tag(8).from(victim.peer()));
      Request untagged = survivor.receive(Programs.room(8), Match.untagged().from(victim.peer()));
      victim.process().signal("KILL");
      assertDied(victim, tagged, untagged);
      assertDied(
          victim,
          victim.peer().send(Programs.room(8)),
          victim.peer().flush(),
          survivor.receive(Programs.room(8), Match.tag(8).from(victim.peer())));
      toSurvivor.send(Programs.room(8), 9);
      assertThat(anybody.await(Way.PATIENCE).peer()).isNotEqualTo(victim.peer());
    }
  }

  /** The victim is stopped first, so that each request is sure to be half done. */
  @Test
  void withRendezvousAndAccessesPending() {
    try (Victim victim = Victim.start(way, survivor)) {
      victim.stop();
      List<Request> pending = new ArrayList<>();
      // Into the heap, which needs the sender's help even where there is single copy.
      pending.add(
          survivor.receive(
              MemorySegment.ofArray(new byte[VictimMain.LARGE]),
              Match.tag(VictimMain.FROM_VICTIM)));
      pending.add(victim.peer().send(Programs.room(VictimMain.LARGE), VictimMain.TO_VICTIM));
      pending.add(victim.region().get(0, Programs.room(VictimMain.LARGE)));
      // More than may be under way at once, so the rest, and all behind them, wait their turn.
      IntStream.range(0, 100).forEach(_ -> pending.add(victim.region().getAndAdd(0, 1)));
      pending.add(victim.region().put(0, Programs.room(VictimMain.LARGE)));
      pending.add(victim.peer().flush());
      assertBystanderIsHeard();
      assertThat(pending).noneMatch(Request::isDone);

      victim.process().signal("KILL");
      assertDied(victim, pending.toArray(Request[]::new));
      assertBystanderIsHeard();
    }
  }

  @ParameterizedTest
  @CsvSource({"16000, 10, 2", "1000000, 2, 1"})
  void inAFloodOfMessagesOfThisLength(int length, int killsOnShm, int killsOnTcp) {
    Random random = new Random(length);
    for (int kill = 0; kill < (way == Way.SHM ? killsOnShm : killsOnTcp); kill++) {
      Map<Peer, Long> counts = new HashMap<>();
      MemorySegment expected = Programs.sample(length);
      try (Running victim =
          Command.of(
                  Way.java(
                      VictimMain.class, way.settings, survivor.address(), Integer.toString(length)))
              .start()) {
        for (int more = random.nextInt(50_000_000 / length);
            counts.size() < VictimMain.FLOODERS || more-- > 0; ) {
          take(Match.anyTag(), expected, counts);
        }
        ProcessHandle.of(victim.pid()).orElseThrow().destroyForcibly();
      }
      for (Peer flooder : List.copyOf(counts.keySet())) {
        FabricException failure =
            catchThrowableOfType(
                FabricException.class,
                () -> {
                  while (true) {
                    take(Match.anyTag().from(flooder), expected, counts);
                  }
                });
        assertThat(failure).hasMessageContainingAll(flooder.toString(), "has died");
      }
      assertBystanderIsHeard();
      assertThat(survivor.peek(Match.anyTag(), Duration.ZERO)).isEmpty();
    }
  }

  /** Receives a message, which must be whole and the next of its sender. */
  private void take(Match match, MemorySegment expected, Map<Peer, Long> counts) {
    MemorySegment room = MemorySegment.ofArray(new byte[(int) expected.byteSize()]);
    Request receive = survivor.receive(room, match).await(Way.PATIENCE);
    assertThat(receive.tag()).isEqualTo(counts.merge(receive.peer(), 1L, Long::sum) - 1);
    assertThat(room.mismatch(expected)).isEqualTo(-1);
  }

  /** Sends more than an inbox holds. */
  private void assertBystanderIsHeard() {
    MemorySegment room = MemorySegment.ofArray(new byte[VictimMain.LARGE]);
    MemorySegment sent = Programs.sample(VictimMain.LARGE);
    toSurvivor.send(sent);
    survivor.receive(room, Match.untagged()).await(Way.PATIENCE);
    assertThat(room.mismatch(sent)).isEqualTo(-1);
  }

  private static void assertDied(Victim victim, Request... requests) {
    for (Request request : requests) {
      FabricException failure =
          catchThrowableOfType(FabricException.class, () -> request.await(Way.PATIENCE));
      assertThat(failure).hasMessageContainingAll(victim.name(), "has died");
      assertThat(failure.reason()).isEqualTo(Reason.PEER_DIED);
      assertThat(failure.peer()).contains(victim.peer());
    }
  }
}
